"""Many runs of one plan, each staking, being paid and stopping as a real one does."""

from dataclasses import dataclass
from typing import Any

import numpy as np

from casino.baccarat.payouts import payout_cents
from casino.baccarat.rebate import MAX_REBATED_STAKE_CENTS, REBATE_FACTOR, with_rebate
from casino.baccarat.spots import Spot
from casino.baccarat.table import Table
from casino.baccarat.wagers import MAX_STAKE_CENTS
from casino.strategies.plans import Plan, Stop
from casino.strategies.presets import Preset
from casino.strategies.simulation import Array
from casino.strategies.simulation.endings import endings_of
from casino.strategies.simulation.presets import start_systems
from casino.strategies.simulation.rules import Dealt, RuleFollowers

STOPS = tuple(Stop)
_SIDES = (Spot.PLAYER, Spot.BANKER)


@dataclass(frozen=True, slots=True)
class Purse:
    """What each run starts with. The last two are what the player's daily limits still allow, if any."""

    balance_cents: int
    allowance_cents: int
    wager_room_cents: int | None = None
    loss_room_cents: int | None = None


class ManyRuns:
    def __init__(self, table: Table, plan: Plan, purse: Purse, runs: int) -> None:
        self._plan, self._purse, self._endings = plan, purse, endings_of(table)
        self._base_stakes = [wager.stake_cents for wager in plan.wagers]
        self._rules: RuleFollowers | None = None
        if isinstance(plan.strategy, Preset):
            self._systems = start_systems(plan.strategy, plan, runs)
            self._base_bets = next(self._systems)
        else:
            side = Spot.BANKER in dict(plan.wagers)
            self._rules = RuleFollowers(plan.rules, runs, sum(self._base_stakes), purse.balance_cents, side)
        self._columns = [self._column_of(wager.spot) for wager in plan.wagers]
        self._allowance_cents = np.full(runs, purse.allowance_cents, np.int64)
        self._dealt = 0

        self.going = np.ones(runs, bool)
        # A stop is an index into STOPS. Each run counts as completed until it stops early.
        self.stops, self.deals = np.full(runs, STOPS.index(Stop.COMPLETED)), np.full(runs, plan.deals)
        self.profit_cents, self.wagered_cents, self.peak_stake_cents = np.zeros((3, runs), np.int64)
        self._peak_cents, self.drawdown_cents = np.zeros((2, runs), np.int64)
        # This is how much more all the runs were paid than the same stakes pay on average.
        self.luck_cents = 0.0

    def _column_of(self, spot: Spot) -> tuple[Array, Array, bool]:
        """Return a spot's prices and luck by ending. If rules can switch its side, join both sides'."""
        moves = bool(self._rules) and spot in _SIDES
        spots = _SIDES if moves else (spot,)
        prices, luck = (
            np.concatenate([by[each] for each in spots]) for by in (self._endings.prices, self._endings.luck)
        )
        return prices, luck, moves

    def step(self, endings: Array) -> None:
        """Play one deal in every run that goes on."""
        stakes, stake = self._place_stakes()
        paid, luck = self._pay(stakes, endings)
        returned: Array = paid
        if self._purse.allowance_cents:
            rebated = (stake <= self._allowance_cents) & (stake <= MAX_REBATED_STAKE_CENTS)
            self._allowance_cents -= stake * rebated
            returned = paid + (with_rebate(paid) - paid) * rebated
            self.luck_cents += float((luck * rebated).sum() * float(REBATE_FACTOR - 1))
        self.luck_cents += float(luck.sum())
        self._dealt += 1
        self.profit_cents += returned - stake
        self.wagered_cents += stake
        np.maximum(self.peak_stake_cents, stake, out=self.peak_stake_cents)
        np.maximum(self._peak_cents, self.profit_cents, out=self._peak_cents)
        np.maximum(self.drawdown_cents, self._peak_cents - self.profit_cents, out=self.drawdown_cents)

        if self._rules:
            winners = self._endings.winners.take(endings)
            self._rules.record(Dealt(self.going, paid > stake, paid < stake, winners, self.profit_cents))
        else:
            self._base_bets = self._systems.send((paid > stake, paid < stake))
        if self._plan.stop_profit_cents is not None:
            self._stop(Stop.STOP_PROFIT, self.profit_cents >= self._plan.stop_profit_cents)
        if self._rules:
            self._stop(Stop.RULE, self._rules.told_to_stop)

    def _place_stakes(self) -> tuple[list[Array], Array]:
        """Stop the runs that may not place their next deal. Return the stakes by spot, and their total."""
        plan, purse, rules, base = self._plan, self._purse, self._rules, self._base_stakes
        stakes = rules.levels.split(base) if rules else [self._base_bets * cents for cents in base]
        wanted = sum(stakes[1:], stakes[0])
        stake = wanted * ~rules.sits_out if rules else wanted
        at_risk = stake - self.profit_cents
        # Check the stops in the same order as `Run`, so that both give the same reason.
        if plan.stop_loss_cents is not None:
            self._stop(Stop.STOP_LOSS, at_risk > plan.stop_loss_cents)
        self._stop(Stop.TABLE_MAXIMUM, stakes[base.index(max(base))] > MAX_STAKE_CENTS)
        if rules:
            self._stop(Stop.STAKE_TOO_SMALL, wanted < min(plan.min_total_cents, sum(base)))
        self._stop(Stop.INSUFFICIENT_COINS, at_risk > purse.balance_cents)
        if purse.wager_room_cents is not None:
            self._stop(Stop.PLAY_LIMIT, self.wagered_cents + stake > purse.wager_room_cents)
        if purse.loss_room_cents is not None:
            self._stop(Stop.PLAY_LIMIT, at_risk > purse.loss_room_cents)
        placed = self.going & ~rules.sits_out if rules else self.going
        stakes = [each * placed for each in stakes]
        return stakes, sum(stakes[1:], stakes[0])

    def _pay(self, stakes: list[Any], endings: Array) -> tuple[Any, Array]:
        """Return what the spots pay before the rebate, and how much of that is luck."""
        paid, luck = [], []
        for stake, (prices, luck_by_ending, moves) in zip(stakes, self._columns, strict=True):
            places = endings + self._rules.backs_banker * len(self._endings.all) if self._rules and moves else endings
            paid.append(payout_cents(stake, prices.take(places)))  # type: ignore[arg-type]
            luck.append(stake * luck_by_ending.take(places))
        return sum(paid[1:], paid[0]), sum(luck[1:], luck[0])

    def _stop(self, reason: Stop, runs: Array) -> None:
        if (stopping := runs & self.going).any():
            self.stops[stopping], self.deals[stopping], self.going[stopping] = STOPS.index(reason), self._dealt, False
