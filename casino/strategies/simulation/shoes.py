"""Pretend hands for many runs at once: from real shoes at a shoe table, and by their exact chances at a fresh one."""

from collections.abc import Callable, Iterator
from functools import cache
from itertools import product
from typing import NamedTuple

import numpy as np

from casino.baccarat.cards import DECK_SIZE, value_of
from casino.baccarat.outcome import Outcome, Pairing, pairing_of
from casino.baccarat.payouts import prices_for
from casino.baccarat.shoe import CARDS_PER_DEAL, RunningShoe, cards_burnt_by
from casino.baccarat.table import Table
from casino.baccarat.tableau import endings_after, player_draws
from casino.strategies.selections import Count, Selection
from casino.strategies.simulation import NO_RUNS, Array
from casino.strategies.simulation.endings import endings_of, random_stream

_DECK = range(DECK_SIZE)
_BURNT = np.array([cards_burnt_by(card) for card in _DECK])
_VALUES = np.array([value_of(card) for card in _DECK])
# Two cards are looked up together, as the first × 52 + the second.
_POINTS_OF_TWO = (np.add.outer(_VALUES, _VALUES) % 10).ravel()
_VALUES_OF_TWO = np.add.outer(_VALUES * 10, _VALUES).ravel()
_PAIRINGS = list(product(Pairing, repeat=2))


class Counted(NamedTuple):
    """What a count knew before the hand."""

    bets: Array
    # This gives one run's unseen cards, until the next hand is dealt.
    unseen_in: Callable[[int], str]


class ManyHands(NamedTuple):
    """One hand in every run."""

    # These are indices into the table's `Endings`.
    endings: Array
    # These are the runs in which it was the last hand of a shoe.
    ends_shoe: Array = NO_RUNS
    counted: Counted | None = None


def pretend_hands(table: Table, selection: Selection, seed: str, runs: int) -> Iterator[ManyHands]:
    """Yield hands for ever. The same seed and number of runs give any selection the same cards."""
    if isinstance(table.shoe, RunningShoe):
        return iter(ManyShoes(table, table.shoe, seed, runs, selection).deal, None)
    return map(ManyHands, endings_of(table).draw(seed, runs))


class ManyShoes:
    """A shoe for each run, with its burn and its cut card.

    A run's row holds the cards that have been face up, and then the unseen ones. As at the table, nothing is shuffled
    in advance: each card is picked from the unseen ones and swapped to their front.
    """

    def __init__(self, table: Table, shoe: RunningShoe, seed: str, runs: int, selection: Selection) -> None:
        self._shoe, self._stream, self._lookup = shoe, random_stream(seed), _lookup_for(table)
        self.rows = np.tile(np.array(_DECK, np.int8), (runs, shoe.decks))
        self._cards, self._starts = self.rows.reshape(-1), np.arange(runs) * shoe.size
        # These count the cards that have been face up, those that were before the latest hand, and those face down.
        self.seen, self.seen_before, self._burnt = np.zeros((3, runs), np.int64)
        self._count = selection if isinstance(selection, Count) else None
        self._tags = np.array([self._count.tag_of(card) if self._count else 0 for card in _DECK])
        self._running_count = np.zeros(runs, np.int64)
        self._new = np.arange(runs)

    def deal(self) -> ManyHands:
        new, size = self._new, self._shoe.size
        self.seen[new] = self._running_count[new] = 0
        self.seen_before, counted = self.seen.copy(), None
        if self._count:
            counted = Counted(self._running_count * DECK_SIZE >= self._count.at * (size - self.seen), self._unseen_in)
        if len(new):
            # The burn card is turned with the first hand, after the bets are down.
            (burn_cards,) = self._draw(self._starts[new], self.seen[new], 1)
            self.seen[new], self._burnt[new] = 1, _BURNT[burn_cards]
            self._running_count[new] = self._tags[burn_cards]
        self._new = np.flatnonzero(self.seen + self._burnt >= size - self._shoe.cut)

        cards = self._draw(self._starts, self.seen, CARDS_PER_DEAL)
        endings, used = self._lookup.play(cards)
        self.seen += used
        if self._count:
            tags = self._tags.take(cards)
            self._running_count += tags[:4].sum(axis=0) + tags[4] * (used > 4) + tags[5] * (used > 5)
        return ManyHands(endings, self._new, counted)

    def _draw(self, starts: Array, seen: Array, count: int) -> Array:
        """Bring `count` unseen cards to the front in each of these rows, and return them."""
        numbers = (self._stream.random_raw((count, len(starts))) >> np.uint64(16)).view(np.int64)
        drawn, front, unseen = np.empty_like(numbers), starts + seen, self._shoe.size - seen
        for place, number in enumerate(numbers):
            picked = front + (number * unseen >> 48)
            drawn[place] = card = self._cards.take(picked)
            self._cards[picked] = self._cards.take(front)
            self._cards[front] = card
            front += 1
            unseen -= 1
        return drawn

    def _unseen_in(self, run: int) -> str:
        counts = np.bincount(self.rows[run, self.seen_before[run] :], minlength=DECK_SIZE)
        return (counts + ord("0")).astype(np.uint8).tobytes().decode()


class _Lookup:
    """A table's tableau and paytables as arrays, made by the engine that settles real deals."""

    def __init__(self, table: Table) -> None:
        self._pairings = np.array([pairing_of(one, two, table.perfect_by) for one in _DECK for two in _DECK])
        # The keys are both hands' opening points and the next two values. Banker takes the first if Player stands.
        on_points = [
            endings_after(player, banker)[fifth * 10 + (sixth if player_draws(player) else fifth)]
            for player, banker, fifth, sixth in product(range(10), repeat=4)
        ]
        self._used = np.array([player_cards + banker_cards for *_points, player_cards, banker_cards in on_points])
        places = {ending[:2]: place for place, ending in enumerate(endings_of(table).all)}

        @cache
        def by_pairing(ending: tuple[int, int, int, int]) -> list[int]:
            outcomes = [Outcome(*ending, *pairings) for pairings in _PAIRINGS]
            # No cards make some of these, such as a pair that adds up to 7, so those are never looked up.
            return [places.get((each.winner, tuple(prices_for(table, each).values())), 0) for each in outcomes]

        self._endings = np.array(list(map(by_pairing, on_points)), np.int16).ravel()

    def play(self, cards: Array) -> tuple[Array, Array]:
        """Return each run's ending, and how many of its six cards were used."""
        player, banker = cards[:2] * DECK_SIZE + cards[2:4]
        key = _POINTS_OF_TWO.take(player) * 1000 + _POINTS_OF_TWO.take(banker) * 100
        key += _VALUES_OF_TWO.take(cards[4] * DECK_SIZE + cards[5])
        pairings = self._pairings.take(player) * len(Pairing) + self._pairings.take(banker)
        return self._endings.take(key * len(_PAIRINGS) + pairings).astype(np.intp), self._used.take(key)


_lookup_for = cache(_Lookup)
