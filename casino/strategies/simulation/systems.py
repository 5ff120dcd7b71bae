"""One strategy in many runs at once: its selection, its staking and its stops for each shoe."""

from typing import NamedTuple

import numpy as np

from casino.baccarat.spots import Spot
from casino.baccarat.table import Table
from casino.strategies.plans import Plan
from casino.strategies.selections import picks_a_side
from casino.strategies.simulation import NO_RUNS, Array
from casino.strategies.simulation.endings import endings_of
from casino.strategies.simulation.presets import start_progressions
from casino.strategies.simulation.rules import Dealt, RuleFollowers
from casino.strategies.simulation.selections import BANKER, ManyWinners
from casino.strategies.simulation.shoes import ManyHands
from casino.strategies.systems import System


class Due(NamedTuple):
    """What the strategy asks for on the next hand. A mask of None stands for every run, and saves the work."""

    # These are the stakes by spot, and their total, even in the runs that will not place them.
    stakes: list[Array]
    total: Array
    backs_banker: Array
    # These runs are not sat out by the selection or by a stop for the shoe.
    playing: Array | None
    # These runs are playing, and are not sat out by a rule either.
    placed: Array | None

    def among_playing(self, runs: Array) -> Array:
        return _both(runs, self.playing)


class Settled(NamedTuple):
    due: Due
    going: Array
    won: Array
    lost: Array
    profit_cents: Array


class ManySystems:
    def __init__(self, table: Table, plan: Plan, runs: int, deals: int, bankroll_cents: int) -> None:
        self._system, self._bankroll_cents = plan.system, bankroll_cents
        self._winner_codes, self._base_stakes = endings_of(table).winners, [wager.stake_cents for wager in plan.wagers]
        self._picks_a_side, self._notices_shoes = picks_a_side(plan.selection), isinstance(plan.strategy, System)
        self._winners = ManyWinners(plan.selection, runs)
        self._backs_banker = np.full(runs, side := Spot.BANKER in dict(plan.wagers))
        # This is each run's net when its staking last started afresh.
        self._started_at_cents = np.zeros(runs, np.int64)
        self._rules: RuleFollowers | None = None
        if isinstance(staking := plan.staking, tuple):
            self._rules = RuleFollowers(staking, self._winners, sum(self._base_stakes), side)
        else:
            self._progressions = start_progressions(staking, self._system.line, runs, deals)
            self._base_bets = next(self._progressions)

    @property
    def has_rules(self) -> bool:
        return self._rules is not None

    def due(self, hands: ManyHands, profit_cents: Array) -> Due:
        rules, base = self._rules, self._base_stakes
        stakes = rules.levels.split(base) if rules else [self._base_bets * cents for cents in base]
        total, backs_banker = sum(stakes[1:], stakes[0]), rules.backs_banker if rules else self._backs_banker
        playing = hands.counted.bets if hands.counted else None
        if self._picks_a_side:
            sides = self._winners.sides()
            playing, backs_banker = sides > 0, sides == BANKER
        if stops := self._system.each_shoe:
            net_cents = profit_cents - self._started_at_cents
            if stops.stop_profit_cents:
                playing = _both(net_cents < stops.stop_profit_cents, playing)
            if stops.stop_loss_cents:
                due_cents = total * ~rules.sits_out if rules else total
                playing = _both(due_cents - net_cents <= stops.stop_loss_cents, playing)
        return Due(stakes, total, backs_banker, playing, _both(~rules.sits_out, playing) if rules else playing)

    def record(self, hands: ManyHands, settled: Settled) -> Array | None:
        """Move the staking on. Return the runs that a rule has told to stop, if there are rules."""
        due, going, won, lost, profit_cents = settled
        afresh = hands.ends_shoe if self._system.each_shoe else NO_RUNS
        if self._rules or self._picks_a_side:
            self._winners.add(winners := self._winner_codes.take(hands.endings))
        if self._rules:
            amounts = profit_cents - self._started_at_cents, profit_cents + self._bankroll_cents
            self._rules.record(Dealt(going, due.among_playing(going), won, lost, winners, *amounts))
        else:
            self._base_bets = self._progressions.send((won, lost, afresh))
        if self._notices_shoes and len(hands.ends_shoe):
            self._winners.forget(hands.ends_shoe)
            self._started_at_cents[afresh] = profit_cents[afresh]
            if self._rules:
                self._rules.start_afresh(afresh)
        return self._rules.told_to_stop if self._rules else None


def _both(runs: Array, others: Array | None) -> Array:
    return runs if others is None else runs & others
