"""Who draws a third card, and who wins."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from enum import StrEnum
from functools import cache

from casino.baccarat.cards import points_of, value_of
from ganbate.i18n.words import pgettext

# Banker's points -> the values of Player's third card against which Banker draws.
_BANKER_DRAWS_AGAINST = {
    0: range(10),
    1: range(10),
    2: range(10),
    3: (0, 1, 2, 3, 4, 5, 6, 7, 9),
    4: range(2, 8),
    5: range(4, 8),
    6: range(6, 8),
    7: (),
}


class Winner(StrEnum):
    PLAYER = "player"
    BANKER = "banker"
    TIE = "tie"

    @property
    def label(self) -> str:
        if self is Winner.TIE:
            return pgettext("side", "Tie")
        return pgettext("side", "Player") if self is Winner.PLAYER else pgettext("side", "Banker")


def is_natural(two_card_points: int) -> bool:
    return two_card_points >= 8


def player_draws(player_points: int) -> bool:
    """Say whether Player takes a third card, when neither hand is a natural."""
    return player_points <= 5


def banker_draws(banker_points: int, player_third_value: int | None) -> bool:
    """Say whether Banker takes a third card, when neither hand is a natural. `None` means that Player stood."""
    if player_third_value is None:
        return banker_points <= 5
    return player_third_value in _BANKER_DRAWS_AGAINST[banker_points]


def winner_of(player_points: int, banker_points: int) -> Winner:
    if player_points == banker_points:
        return Winner.TIE
    return Winner.PLAYER if player_points > banker_points else Winner.BANKER


@dataclass(frozen=True, slots=True)
class Hand:
    cards: tuple[int, ...]
    points: int = field(init=False)

    def __post_init__(self) -> None:
        object.__setattr__(self, "points", points_of(self.cards))

    @property
    def opening_points(self) -> int:
        return points_of(self.cards[:2])

    @property
    def natural(self) -> bool:
        return is_natural(self.opening_points)


@dataclass(frozen=True, slots=True)
class Hands:
    player: Hand
    banker: Hand

    @property
    def winner(self) -> Winner:
        return winner_of(self.player.points, self.banker.points)


def play_hands(cards: Sequence[int]) -> Hands:
    """Play six drawn cards. The sixth is Banker's third even when the fifth goes unused."""
    player = [cards[0], cards[2]]
    banker = [cards[1], cards[3]]
    player_points, banker_points = points_of(player), points_of(banker)
    if not (is_natural(player_points) or is_natural(banker_points)):
        third_value = None
        if player_draws(player_points):
            player.append(cards[4])
            third_value = value_of(cards[4])
        if banker_draws(banker_points, third_value):
            banker.append(cards[5])
    return Hands(Hand(tuple(player)), Hand(tuple(banker)))


@cache
def endings_after(player: int, banker: int) -> list[tuple[int, int, int, int]]:
    """Say how these opening points end, for each value of card five and then of card six, used or not.

    An ending is Player's points, Banker's points, and the number of cards that each holds.
    """
    if is_natural(player) or is_natural(banker):
        return [(player, banker, 2, 2)] * 100
    endings = []
    for fifth in range(10):
        third = fifth if player_draws(player) else None
        draws = banker_draws(banker, third)
        cards = 2 + (third is not None), 2 + draws
        endings += [((player + (third or 0)) % 10, (banker + sixth * draws) % 10, *cards) for sixth in range(10)]
    return endings
