"""Pretend deals, drawn with their exact chances. A deal is known only by its ending: its winner and its prices."""

import hashlib
from collections.abc import Iterator
from functools import cache
from itertools import accumulate

import numpy as np

from casino.baccarat.expectation import endings_for
from casino.baccarat.odds import table_odds
from casino.baccarat.table import Table
from casino.baccarat.tableau import Winner
from casino.strategies.simulation import Array

# Two bits stand for a winner, so that a run's latest winners fit in one integer.
WINNER_CODES = {Winner.TIE: 0, Winner.PLAYER: 1, Winner.BANKER: 2}
_BUCKET_BITS = 16


def random_stream(seed: str) -> np.random.PCG64:
    """Use only its `random_raw`, which NumPy promises never to change."""
    return np.random.PCG64(int.from_bytes(hashlib.sha256(seed.encode()).digest()))


class Endings:
    """A table's endings as arrays, indexed by the numbers that `draw` yields."""

    def __init__(self, table: Table) -> None:
        # They are sorted, because a lab link must draw the same endings in every release.
        self.all = sorted(endings_for(table, tuple(table.spots)))
        self.winners = np.array([WINNER_CODES[ending.winner] for ending in self.all], np.int32)
        self.prices = dict(
            zip(table.spots, np.array([ending.prices_hundredths for ending in self.all]).T.copy(), strict=True)
        )
        # How far each ending's return on a stake of 1 lies from the mean return.
        self.luck = {spot: self.prices[spot] / 100 - float(odds.rtp) for spot, odds in table_odds(table).spots.items()}
        *ways, total = accumulate(ending.ways for ending in self.all)
        self._bounds = np.array([(count << 64) // total for count in ways], np.uint64)
        # Searching is slow, so look endings up by a number's leading bits. Where those are not enough, store -1.
        starts = np.arange(1 << _BUCKET_BITS, dtype=np.uint64) << np.uint64(64 - _BUCKET_BITS)
        first, last = self._search(starts), self._search(starts + np.uint64((1 << 64 - _BUCKET_BITS) - 1))
        self._by_bucket = np.where(first == last, first, -1).astype(np.int16)

    def _search(self, numbers: Array) -> Array:
        return np.searchsorted(self._bounds, numbers, side="right")

    def draw(self, seed: str, runs: int) -> Iterator[Array]:
        """Yield every run's next ending, for ever."""
        stream = random_stream(seed)
        while True:
            numbers = stream.random_raw(runs)
            drawn = self._by_bucket.take((numbers >> np.uint64(64 - _BUCKET_BITS)).view(np.int64)).astype(np.intp)
            unsettled = np.flatnonzero(drawn < 0)
            drawn[unsettled] = self._search(numbers[unsettled])
            yield drawn


endings_of = cache(Endings)
