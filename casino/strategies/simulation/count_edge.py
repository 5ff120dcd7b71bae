"""What a count's bets are really worth. A count picks the hands with a better edge, so a whole shoe's will not do.

The exact odds of every bet would take too long, and what the bets paid is mostly luck. So the exact odds are counted
for a sample of the bets, each picked with a chance in proportion to its stake.
"""

from collections.abc import Sequence
from math import ceil

import numpy as np

from casino.baccarat.expectation import MICROCENTS, mean_net_microcents
from casino.baccarat.table import Table
from casino.strategies.plans import Plan
from casino.strategies.simulation import Array
from casino.strategies.simulation.endings import random_stream
from casino.strategies.simulation.shoes import Counted

# The sample has a bet for every so many hands, but never fewer bets than this.
_HANDS_FOR_A_BET, _FEWEST_BETS = 1000, 3000
# A short simulation must not count its whole sample in one step, since others wait for their turn.
_MOST_IN_A_STEP = 100


class CountEdge:
    def __init__(self, table: Table, plan: Plan, runs: int) -> None:
        self._table, self._spots = table, [wager.spot for wager in plan.wagers]
        self._places = np.arange(min(ceil(max(runs / _HANDS_FOR_A_BET, _FEWEST_BETS / plan.deals)), _MOST_IN_A_STEP))
        self._stream = random_stream("sampled bets")
        # For each run, these are the stakes that its sampled bets stand for, and the expected net on those stakes.
        self._stood_for_cents, self._net_cents = np.zeros((2, runs))

    def sample(self, stakes: Sequence[Array], stake: Array, counted: Counted) -> None:
        """Lay this hand's stakes end to end, and take the bets at evenly spaced points."""
        ends = stake.cumsum()
        if not (spacing := int(ends[-1]) / len(self._places)):
            return
        points = (self._places + (self._stream.random_raw() >> 32) / 2**32) * spacing
        runs, times = np.unique(ends.searchsorted(points.astype(np.int64), side="right"), return_counts=True)
        for run, weight in zip(runs.tolist(), (times * spacing).tolist(), strict=True):
            unseen = counted.unseen_in(run)
            net_microcents = sum(
                mean_net_microcents(self._table, spot, int(by_run[run]), unseen)
                for spot, by_run in zip(self._spots, stakes, strict=True)
            )
            self._stood_for_cents[run] += weight
            self._net_cents[run] += weight * net_microcents / MICROCENTS / int(stake[run])

    def costs_cents(self, wagered_cents: Array) -> Array:
        """Return a figure for each run. Their mean is the expected cost, and their spread gives its margin."""
        net_fraction = self._net_cents.sum() / (self._stood_for_cents.sum() or 1)
        costs: Array = net_fraction * (self._stood_for_cents - wagered_cents) - self._net_cents
        return costs
