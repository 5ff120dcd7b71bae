"""What a layout of wagers can come to, exactly: spots on one deal rise and fall together."""

from collections import Counter
from collections.abc import Sequence
from fractions import Fraction
from functools import lru_cache
from operator import mul
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from casino.baccarat.joint_counts import outcome_ways
from casino.baccarat.payouts import payout_cents, prices_for
from casino.baccarat.rebate import with_rebate
from casino.baccarat.shoe_counts import ways_by_price
from casino.baccarat.spots import Spot
from casino.baccarat.table import Table
from casino.baccarat.tableau import Winner
from casino.baccarat.wagers import Wager

MICROCENTS = 10**6


class Ending(NamedTuple):
    """A group of deals that have the same winner and pay the chosen spots the same prices."""

    winner: Winner
    prices_hundredths: tuple[int, ...]
    ways: int


class Expectation(NamedTuple):
    """The sums over all the ways to deal. They are kept whole, because reducing fractions would slow a run."""

    ways: int
    # This is the mean net times `ways`.
    net_sum_cents: int
    # This is the variance times `ways` squared.
    spread: int

    @property
    def net_cents(self) -> Fraction:
        return Fraction(self.net_sum_cents, self.ways)

    @property
    def variance_cents(self) -> Fraction:
        """The variance of the net, in cents squared."""
        return Fraction(self.spread, self.ways**2)


def endings_for(table: Table, spots: tuple[Spot, ...]) -> tuple[Ending, ...]:
    """Group a whole shoe's deals. Each ending lists its prices in the order of `spots`."""
    ways: Counter[tuple[Winner, tuple[int, ...]]] = Counter()
    for outcome, count in outcome_ways(table.shoe.decks, table.perfect_by).items():
        prices = prices_for(table, outcome)
        ways[outcome.winner, tuple([prices[spot] for spot in spots])] += count
    return tuple(Ending(*alike, count) for alike, count in ways.items())


def spots_payout_cents(wagers: tuple[Wager, ...], prices_hundredths: tuple[int, ...]) -> int:
    return sum([payout_cents(cents, price) for (_, cents), price in zip(wagers, prices_hundredths, strict=True)])


# A table has up to 511 sets of spots, which can be listed in a million orders. So callers sort them.
@lru_cache(maxsize=512)
def _prices_by_ending(table: Table, spots: tuple[Spot, ...]) -> tuple[list[int], NDArray[np.int64]]:
    """Return each ending's ways, and a row of its prices in hundredths."""
    endings = endings_for(table, spots)
    return [ending.ways for ending in endings], np.array([ending.prices_hundredths for ending in endings], np.int64)


def expectation_of(table: Table, wagers: Sequence[tuple[Spot, int]], *, rebated: bool) -> Expectation:
    """Return the mean and variance of a deal's net from a whole shoe, with every rounding that a real payout gets.

    It pays all the endings at once, because a run with a changing stake asks at every deal.
    """
    if not wagers:
        return Expectation(1, 0, 0)
    spots, stakes_cents = zip(*sorted(wagers), strict=True)
    ways, prices = _prices_by_ending(table, spots)
    by_spot: Any = payout_cents(np.array(stakes_cents, np.int64), prices)  # type: ignore[arg-type]
    by_ending: Any = with_rebate(by_spot.sum(axis=1)) if rebated else by_spot.sum(axis=1)
    paid: list[int] = by_ending.tolist()  # The sums below would overflow NumPy's integers.
    weighted = list(map(mul, ways, paid))
    total, first_moment, second_moment = sum(ways), sum(weighted), sum(map(mul, weighted, paid))
    return Expectation(total, first_moment - total * sum(stakes_cents), second_moment * total - first_moment**2)


# A deal asks three times for each wager: for the luck chart, the visit and the day's totals.
@lru_cache(maxsize=64)
def mean_net_microcents(table: Table, spot: Spot, stake_cents: int, unseen: str) -> int:
    """Return a wager's mean net from a running shoe, to the nearest millionth of a cent."""
    if not stake_cents:
        return 0
    paid_cents = draws = 0
    for price, ways in ways_by_price(table, spot, unseen).items():
        paid_cents += payout_cents(stake_cents, price) * ways
        draws += ways
    return (paid_cents * MICROCENTS + draws // 2) // draws - stake_cents * MICROCENTS
