"""From seeds to the cards of a deal.

A fresh shoe is whole again for every deal. A running shoe is never shuffled in advance, because seeds are revealed in
mid-shoe. Each hand is drawn from the cards not yet seen, which gives the same chances as a shuffled shoe.
"""

import unicodedata
from dataclasses import dataclass
from itertools import compress
from typing import NamedTuple

from casino.baccarat.cards import DECK_SIZE, value_of
from casino.baccarat.tableau import Hands
from fairness import stream
from ganbate.i18n.words import gettext as _
from ganbate.refusals import RefusalError

CARDS_PER_DEAL = 6
_DECK = range(DECK_SIZE)
# For each copy of a card, this maps a digit of `unseen` to whether that copy is still unseen.
_HAS_COPY = [bytes(byte - ord("0") >= copy for byte in range(256)) for copy in range(1, 10)]


class ShoeState(NamedTuple):
    """A running shoe as it stood before one hand."""

    number: int
    hand: int
    # There is one digit for each card, from 0 to 51. It says how many of that card have not been face up.
    unseen: str
    # Cards that were burnt face down have left the shoe, but are still unseen.
    cards_left: int
    # Only hand 1 has one, and only once it has been dealt.
    burn_card: int | None = None


@dataclass(frozen=True, slots=True)
class FreshShoe:
    """A shoe that is whole again for every deal, and so has no state."""

    decks: int

    @property
    def size(self) -> int:
        return self.decks * DECK_SIZE

    def new(self) -> None:
        return None

    def draw(self, state: object, server_seed: str, client_seed: str, nonce: int) -> tuple[list[int], None]:
        numbers = stream.numbers(server_seed, client_seed, nonce, CARDS_PER_DEAL)
        return [draw.item % DECK_SIZE for draw in stream.draw(numbers, self.size)], None

    def after(self, state: object, hands: Hands) -> None:
        return None


@dataclass(frozen=True, slots=True)
class RunningShoe:
    decks: int
    # A hand that begins with this many cards left, or fewer, is the last of its shoe.
    cut: int

    @property
    def size(self) -> int:
        return self.decks * DECK_SIZE

    def new(self, number: int = 1) -> ShoeState:
        return ShoeState(number, 1, str(self.decks) * DECK_SIZE, self.size)

    def draw(
        self, state: ShoeState | None, server_seed: str, client_seed: str, nonce: int
    ) -> tuple[list[int], ShoeState]:
        """Return the hand's six cards, and the state with its burn card in hand 1. No state means a new shoe."""
        state = state or self.new()
        pile, numbers = pile_of(state.unseen), stream.numbers(server_seed, client_seed, nonce, CARDS_PER_DEAL + 1)
        *cards, seventh = [pile[draw.item] for draw in stream.draw(numbers, len(pile))]
        return cards, ShoeState(*state[:-1], seventh if state.hand == 1 else None)

    def is_last_hand(self, state: ShoeState) -> bool:
        return state.cards_left <= self.cut

    def after(self, state: ShoeState, hands: Hands) -> ShoeState:
        """Return the state before the next hand. A card that was drawn but not used stays in the shoe."""
        if self.is_last_hand(state):
            return self.new(state.number + 1)
        seen, burnt = [*hands.player.cards, *hands.banker.cards], 0
        if state.burn_card is not None:
            seen.append(state.burn_card)
            burnt = cards_burnt_by(state.burn_card)
        unseen = bytearray(state.unseen, "ascii")
        for card in seen:
            unseen[card] -= 1
        return ShoeState(state.number, state.hand + 1, unseen.decode(), state.cards_left - len(seen) - burnt)

    @property
    def fewest_unseen(self) -> int:
        """The hand before the last began beyond the cut and took six cards at most, and at least one card was burnt."""
        return self.cut + 1 - CARDS_PER_DEAL + 1

    def read_unseen(self, typed: str) -> str:
        """Return the digits of `unseen` as they were typed or pasted, or refuse them. Blank means a whole shoe."""
        unseen = "".join(unicodedata.normalize("NFKC", typed).split()).strip("\"'") or self.new().unseen
        if not (unseen.isascii() and unseen.isdigit()):
            detail = _("The unseen cards are written in digits alone, one for each of the 52 cards.")
        elif len(unseen) != DECK_SIZE:
            detail = _("The unseen cards take 52 digits, one for each card, and this has %(count)s.")
        elif int(max(unseen)) > self.decks:
            detail = _("The shoe holds %(decks)s of each card, so no digit of the unseen cards can be higher.")
        elif sum(map(int, unseen)) < self.fewest_unseen:
            detail = _("No hand begins with fewer than %(fewest)s unseen cards, and these digits add up to less.")
        else:
            return unseen
        values = {"count": f"{len(unseen):,}", "decks": self.decks, "fewest": self.fewest_unseen}
        raise RefusalError("invalid_unseen", detail % values)


def pile_of(unseen: str) -> list[int]:
    """List the first copy of each unseen card, then the second, and so on. A whole shoe's pile is a fresh shoe's."""
    digits, pile = unseen.encode(), list[int]()
    for has_copy in _HAS_COPY:
        pile += compress(_DECK, digits.translate(has_copy))
    return pile


def cards_burnt_by(burn_card: int) -> int:
    return value_of(burn_card) or 10
