"""Questions about who draws and who wins. The engine's tableau gives every answer."""

from collections.abc import Iterator
from dataclasses import dataclass
from enum import StrEnum
from itertools import product
from random import Random
from typing import NamedTuple

from casino.baccarat.cards import DECK_SIZE, points_of, value_of
from casino.baccarat.narration import closing_line, narrate
from casino.baccarat.tableau import Hand, Hands, Winner, banker_draws, is_natural, play_hands, player_draws
from ganbate.i18n.words import gettext as _
from ganbate.i18n.words import gettext_noop


class Call(StrEnum):
    """What a dealer says next."""

    PLAYER_DRAWS = "player_draws"
    BANKER_DRAWS = "banker_draws"
    PLAYER_WINS = "player_wins"
    BANKER_WINS = "banker_wins"
    TIE = "tie"

    @property
    def label(self) -> str:
        return Winner.TIE.label if self is Call.TIE else _(_CALL_LABELS[self])


_CALL_LABELS = {
    Call.PLAYER_DRAWS: gettext_noop("Player draws"),
    Call.BANKER_DRAWS: gettext_noop("Banker draws"),
    Call.PLAYER_WINS: gettext_noop("Player wins"),
    Call.BANKER_WINS: gettext_noop("Banker wins"),
}
_WINNING_CALLS = {Winner.PLAYER: Call.PLAYER_WINS, Winner.BANKER: Call.BANKER_WINS, Winner.TIE: Call.TIE}


class Cell(NamedTuple):
    """A cell of Banker's tableau. `third` is the value of Player's third card, or None if Player stood."""

    banker_points: int
    third: int | None

    @property
    def key(self) -> str:
        return f"{self.banker_points}-{'stood' if self.third is None else self.third}"

    @property
    def draws(self) -> bool:
        return banker_draws(self.banker_points, self.third)

    @property
    def weight(self) -> int:
        """How often a drill deals this cell. The hardest lie where a row changes between drawing and standing."""
        row = [banker_draws(self.banker_points, third) for third in range(10)]
        if len(set(row)) == 1:
            return 1
        if self.third is None:
            return 6
        return 12 if len(set(row[max(self.third - 1, 0) : self.third + 2])) > 1 else 3


_DRAWING_POINTS = [points for points in range(10) if not is_natural(points)]
ROWS = {points: [Cell(points, third) for third in (None, *range(10))] for points in _DRAWING_POINTS}
CELLS = {cell.key: cell for row in ROWS.values() for cell in row}


@dataclass(frozen=True, slots=True)
class Question:
    """The cards that are face up, at a moment when the dealer must make a call."""

    player: tuple[int, ...]
    banker: tuple[int, ...]

    @property
    def shown(self) -> Hands:
        return Hands(Hand(self.player), Hand(self.banker))

    @property
    def _finished(self) -> Hands:
        """The deal played to its end. Any card will do for one that is not yet shown, as no answer depends on it."""
        player, banker = (*self.player, 0), (*self.banker, 0)
        return play_hands([player[0], banker[0], player[1], banker[1], player[2], banker[2]])

    @property
    def answer(self) -> Call:
        finished = self._finished
        if len(finished.player.cards) > len(self.player):
            return Call.PLAYER_DRAWS
        if len(finished.banker.cards) > len(self.banker):
            return Call.BANKER_DRAWS
        return _WINNING_CALLS[finished.winner]

    @property
    def has_natural(self) -> bool:
        return self.shown.player.natural or self.shown.banker.natural

    @property
    def cell(self) -> Cell | None:
        """The cell that decides this call, if it is Banker's turn to draw or stand."""
        if self.has_natural or self.answer is Call.PLAYER_DRAWS or len(self.banker) == 3:
            return None
        return Cell(points_of(self.banker), value_of(self.player[2]) if len(self.player) == 3 else None)

    def reason(self, call: Call) -> str:
        """Give the one rule that this call breaks or, if the call is right, the rule that it follows."""
        decisions = [beat.line for beat in narrate(self._finished) if beat.card is None]
        if call is Call.PLAYER_DRAWS and len(self.player) == 3:
            return _("Player already has three cards, and no hand takes a fourth.")
        if call is Call.BANKER_DRAWS and len(self.banker) == 3:
            return _("Banker already has three cards, and no hand takes a fourth.")
        if Call.PLAYER_DRAWS in (call, self.answer):
            return decisions[0]
        if Call.BANKER_DRAWS in (call, self.answer):
            return decisions[-1]
        if call is self.answer and self.cell:
            return f"{decisions[-1]} {closing_line(self.shown)}"
        return closing_line(self.shown)


def steps_of(hands: Hands) -> Iterator[Question]:
    """Yield each moment of a finished deal at which the dealer makes a call."""
    player, banker = hands.player.cards, hands.banker.cards
    yield Question(player[:2], banker[:2])
    if len(player) == 3:
        yield Question(player, banker[:2])
    if len(banker) == 3:
        yield Question(player, banker)


def _two_cards(points: int, random: Random) -> tuple[int, int]:
    first = random.randrange(DECK_SIZE)
    return first, random.choice([card for card in range(DECK_SIZE) if points_of((first, card)) == points])


def _deal(player_points: int, banker_points: int, third: int | None, random: Random) -> Hands:
    player, banker = _two_cards(player_points, random), _two_cards(banker_points, random)
    fifth = random.choice([card for card in range(DECK_SIZE) if third in (None, value_of(card))])
    return play_hands([player[0], banker[0], player[1], banker[1], fifth, random.randrange(DECK_SIZE)])


def deal_for(cell: Cell, random: Random) -> Hands:
    """Deal a hand that passes through this cell."""
    fitting = [points for points in _DRAWING_POINTS if player_draws(points) == (cell.third is not None)]
    return _deal(random.choice(fitting), cell.banker_points, cell.third, random)


def deal_natural(random: Random) -> Hands:
    player, banker = random.choice([both for both in product(range(10), repeat=2) if is_natural(max(both))])
    return _deal(player, banker, None, random)


def pick_cell(random: Random) -> Cell:
    return random.choices(list(CELLS.values()), [cell.weight for cell in CELLS.values()])[0]


def question_for(cell: Cell, random: Random) -> Question:
    """Make a question that this cell decides."""
    return next(step for step in steps_of(deal_for(cell, random)) if step.cell)
