"""All that any spot needs to know of a deal. A paytable's conditions name the attributes of `Outcome`."""

from enum import IntEnum
from typing import Literal, NamedTuple

from casino.baccarat.cards import is_red, rank_of
from casino.baccarat.tableau import Hands, Winner, is_natural, winner_of

# Two cards of one rank are a perfect pair if they also have this in common.
Likeness = Literal["colour", "suit"]
PAIR_CONDITIONS = frozenset({"player_pair", "banker_pair", "any_pair", "perfect_pair"})


class Pairing(IntEnum):
    NONE = 0
    PAIR = 1
    PERFECT = 2


class Outcome(NamedTuple):
    player_points: int
    banker_points: int
    player_cards: int
    banker_cards: int
    player_pairing: Pairing = Pairing.NONE
    banker_pairing: Pairing = Pairing.NONE

    @property
    def winner(self) -> Winner:
        return winner_of(self.player_points, self.banker_points)

    @property
    def margin(self) -> int:
        return abs(self.player_points - self.banker_points)

    @property
    def cards_dealt(self) -> int:
        return self.player_cards + self.banker_cards

    @property
    def natural(self) -> bool:
        """Whether a natural ended the deal. The winner, or both hands of a tie, then hold one."""
        return self.cards_dealt == 4 and is_natural(max(self.player_points, self.banker_points))

    @property
    def player_pair(self) -> bool:
        return bool(self.player_pairing)

    @property
    def banker_pair(self) -> bool:
        return bool(self.banker_pairing)

    @property
    def any_pair(self) -> bool:
        return self.player_pair or self.banker_pair

    @property
    def perfect_pair(self) -> bool:
        return Pairing.PERFECT in (self.player_pairing, self.banker_pairing)


def pairing_of(first: int, second: int, perfect_by: Likeness) -> Pairing:
    if rank_of(first) != rank_of(second):
        return Pairing.NONE
    perfect = first == second if perfect_by == "suit" else is_red(first) == is_red(second)
    return Pairing.PERFECT if perfect else Pairing.PAIR


def outcome_of(hands: Hands, perfect_by: Likeness) -> Outcome:
    player, banker = hands.player.cards, hands.banker.cards
    pairings = pairing_of(player[0], player[1], perfect_by), pairing_of(banker[0], banker[1], perfect_by)
    return Outcome(hands.player.points, hands.banker.points, len(player), len(banker), *pairings)
