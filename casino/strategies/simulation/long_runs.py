"""Runs of tens of thousands of hands under a preset, with no bankroll and no stop but the table's maximum.

`ManyRuns` does all its work hand by hand, which is slow when the hands are many and the runs few. Here only the
staking moves hand by hand. The shoes are dealt side by side beforehand, and each is paid in one step afterwards.
"""

from collections.abc import Generator, Iterator, Sequence
from typing import Any, NamedTuple

import numpy as np

from casino.baccarat.payouts import payout_cents
from casino.baccarat.spots import Spot
from casino.baccarat.table import Table
from casino.baccarat.wagers import MAX_STAKE_CENTS, total_stake_cents
from casino.strategies.plans import Plan
from casino.strategies.selections import OTHER_SIDE, picks_a_side
from casino.strategies.simulation import NO_RUNS, Array
from casino.strategies.simulation.endings import endings_of
from casino.strategies.simulation.presets import start_progressions
from casino.strategies.simulation.selections import BANKER, PLAYER, ManyWinners

_HANDS_SIDE_BY_SIDE = 4000
_HANDS_A_STEP = 200
# A hand's code is its winner's plus this times its side's. The side is 0 if the hand is sat out.
_SIDE = 3


class Totals(NamedTuple):
    """These are the figures of the same names in `ManyRuns`."""

    profit_cents: Array
    wagered_cents: Array
    cost_cents: float


class LongRuns:
    """The plan may stake only on spots that the winner settles."""

    def __init__(self, table: Table, plan: Plan) -> None:
        self._plan, self._endings = plan, (endings := endings_of(table))
        self._side = BANKER if Spot.BANKER in dict(plan.wagers) else PLAYER
        _codes, by_winner = np.unique(endings.winners, return_index=True)

        def by_code(by_spot: dict[Spot, Array], spot: Spot) -> Array:
            sides = (Spot.PLAYER, Spot.BANKER) if spot in OTHER_SIDE else (spot, spot)
            return np.concatenate([np.zeros(_SIDE, int), *(by_spot[side][by_winner] for side in sides)])

        self._spots: list[tuple[int, Any, Array]] = [
            (cents, by_code(endings.prices, spot), by_code(endings.luck, spot)) for spot, cents in plan.wagers
        ]
        self._is_placed, self._base_cents = np.arange(3 * _SIDE) >= _SIDE, total_stake_cents(plan.wagers)
        # For each code, this is 1 if the base bet wins, -1 if it loses, and otherwise 0.
        self._results = np.sign(self._paid_cents(1, np.arange(3 * _SIDE)) - self._base_cents) * self._is_placed

    @property
    def can_play(self) -> bool:
        """The stake must not decide whether a hand is won, as it can when a payout is rounded down to a cent."""
        unrounded = np.sign(self._paid_cents(100, np.arange(3 * _SIDE)) - 100 * self._base_cents) * self._is_placed
        return not (self._plan.rules or self._plan.each_shoe) and bool((unrounded == self._results).all())

    def steps(self, shoe_lengths: Sequence[int], runs: int, seed: str) -> Generator[None, None, Totals]:
        plan = self._plan
        assert not isinstance(plan.staking, tuple)
        staking = start_progressions(plan.staking, plan.system.line, runs, sum(shoe_lengths))
        due, most = next(staking), MAX_STAKE_CENTS // max(1, *(cents for _spot, cents in plan.wagers))
        going, (paid_cents, base_bets), luck_cents = np.ones(runs, bool), np.zeros((2, runs), np.int64), 0.0
        for codes in self._deal(shoe_lengths, runs, seed):
            if codes is not None:
                results, stakes = self._results.take(codes) * going, np.empty(codes.shape, np.int64)
                for hand, (won, lost) in enumerate(zip(results > 0, results < 0, strict=True)):
                    stakes[hand] = due
                    due = staking.send((won, lost, NO_RUNS))
                stakes *= self._is_placed.take(codes) & going
                if (past_maximum := stakes > most).any():
                    stakes *= ~np.logical_or.accumulate(past_maximum)
                    going &= ~past_maximum.any(axis=0)
                base_bets += stakes.sum(axis=0)
                paid_cents += self._paid_cents(stakes, codes).sum(axis=0)
                luck_cents += sum(cents * float((stakes * luck.take(codes)).sum()) for cents, _, luck in self._spots)
                if not going.any():
                    break
            yield
        profit_cents = paid_cents - base_bets * self._base_cents
        return Totals(profit_cents, base_bets * self._base_cents, luck_cents - int(profit_cents.sum()))

    def _paid_cents(self, base_bets: Any, codes: Array) -> Array:
        paid: list[Any] = [payout_cents(base_bets * cents, prices.take(codes)) for cents, prices, _luck in self._spots]
        return np.asarray(sum(paid))

    def _deal(self, shoe_lengths: Sequence[int], runs: int, seed: str) -> Iterator[Array | None]:
        """Yield the hands' codes in order, with a row for a hand and a column for a run. None is a chance to pause."""
        selection = self._plan.selection
        together = min(_HANDS_SIDE_BY_SIDE // max(shoe_lengths) + 1, len(shoe_lengths))
        draws, picks = self._endings.draw(seed, together * runs), picks_a_side(selection)
        for first in range(0, len(shoe_lengths), together):
            lengths, winners = shoe_lengths[first : first + together], ManyWinners(selection, together * runs)
            codes = np.empty((max(lengths), together * runs), np.int8)
            for hand in range(len(codes)):
                dealt = self._endings.winners.take(next(draws))
                codes[hand] = dealt + _SIDE * (winners.sides() if picks else self._side)
                if picks:
                    winners.add(dealt)
                if hand % 10 == 0:
                    yield None
            for place, length in enumerate(lengths):
                for start in range(0, length, _HANDS_A_STEP):
                    hands = slice(start, min(start + _HANDS_A_STEP, length))
                    yield codes[hands, place * runs : (place + 1) * runs].astype(np.intp)
