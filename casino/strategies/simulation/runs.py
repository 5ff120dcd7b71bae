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
from casino.strategies.selections import Count
from casino.strategies.simulation import Array
from casino.strategies.simulation.count_edge import CountEdge
from casino.strategies.simulation.endings import endings_of
from casino.strategies.simulation.shoes import ManyHands
from casino.strategies.simulation.systems import Due, ManySystems, Settled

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
    def __init__(self, table: Table, plan: Plan, purse: Purse, runs: int, *, deals: int | None = None) -> None:
        """`deals` takes the place of the plan's, for a test that is longer than a run can be."""
        deals = deals or plan.deals
        self._plan, self._purse, self._endings = plan, purse, endings_of(table)
        self._base_stakes = [wager.stake_cents for wager in plan.wagers]
        self._systems = ManySystems(table, plan, runs, deals, purse.balance_cents)
        self._columns = [self._column_of(wager.spot) for wager in plan.wagers]
        self._allowance_cents = np.full(runs, purse.allowance_cents, np.int64)
        self._has_rebate, self._dealt = table.rebate and purse.allowance_cents > 0, 0

        self.going = np.ones(runs, bool)
        # A stop is an index into STOPS. Each run counts as completed until it stops early.
        self.stops, self.deals = np.full(runs, STOPS.index(Stop.COMPLETED)), np.full(runs, deals)
        self.profit_cents, self.wagered_cents, self.peak_stake_cents = np.zeros((3, runs), np.int64)
        self._peak_cents, self.drawdown_cents, self._before_shoe_cents = np.zeros((3, runs), np.int64)
        self.bets, self._losing_run, self.longest_losing_run = np.zeros((3, runs), np.int32)
        # A run's risk is the sum of its squared stakes.
        self.risks = np.zeros(runs)
        # These are the nets of the shoes that were dealt to their last hand. The shoe in which a run stopped is among
        # them, or the shoes that ruin a Martingale would be the very ones left out.
        self.shoe_nets_cents: list[Array] = []
        # This is what each run had wagered when its last whole shoe ended.
        self.whole_shoes_wagered_cents = np.zeros(runs, np.int64)
        self._in_a_shoe, self._has_shoes = np.zeros(runs, bool), table.has_running_shoe
        # This is how much more all the runs were paid than the same stakes pay on average from a whole shoe.
        self._luck_cents = 0.0
        self.count_edge = CountEdge(table, plan, runs) if isinstance(plan.selection, Count) else None

    @property
    def needs_hands(self) -> bool:
        """Whether a run goes on, or has stopped in a shoe that is not yet over."""
        return bool(self.going.any() or (self._has_shoes and self._in_a_shoe.any()))

    @property
    def cost_cents(self) -> float:
        """What all the runs' stakes were expected to cost."""
        if self.count_edge:
            return float(self.count_edge.costs_cents(self.wagered_cents).sum())
        return self._luck_cents - int(self.profit_cents.sum())

    def _column_of(self, spot: Spot) -> tuple[Array, Array, bool]:
        """Return a spot's prices and luck by ending. If the plan can switch its side, join both sides'."""
        moves = self._plan.moves_sides and spot in _SIDES
        spots = _SIDES if moves else (spot,)
        prices, luck = (
            np.concatenate([by[each] for each in spots]) for by in (self._endings.prices, self._endings.luck)
        )
        return prices, luck, moves

    def step(self, hands: ManyHands) -> None:
        """Play one deal in every run that goes on."""
        due = self._systems.due(hands, self.profit_cents)
        stakes, stake = self._place_stakes(due)
        if self.count_edge and hands.counted:
            self.count_edge.sample(stakes, stake, hands.counted)
        paid, luck = self._pay(stakes, hands.endings, due.backs_banker)
        returned: Array = paid
        if self._has_rebate:
            rebated = (stake <= self._allowance_cents) & (stake <= MAX_REBATED_STAKE_CENTS)
            self._allowance_cents -= stake * rebated
            returned = paid + (with_rebate(paid) - paid) * rebated
            self._luck_cents += float((luck * rebated).sum() * float(REBATE_FACTOR - 1))
        self._luck_cents += float(luck.sum())
        won, lost = paid > stake, paid < stake
        self._note(stake, returned, won, lost)
        self._in_a_shoe |= self.going
        if len(hands.ends_shoe):
            ended = hands.ends_shoe[self._in_a_shoe[hands.ends_shoe]]
            self._in_a_shoe[ended] = False
            self.shoe_nets_cents.append(self.profit_cents[ended] - self._before_shoe_cents[ended])
            self._before_shoe_cents[ended] = self.profit_cents[ended]
            self.whole_shoes_wagered_cents[ended] = self.wagered_cents[ended]

        told_to_stop = self._systems.record(hands, Settled(due, self.going, won, lost, self.profit_cents))
        if self._plan.stop_profit_cents is not None:
            self.stop(Stop.STOP_PROFIT, self.profit_cents >= self._plan.stop_profit_cents)
        if told_to_stop is not None:
            self.stop(Stop.RULE, told_to_stop)

    def _note(self, stake: Array, returned: Array, won: Array, lost: Array) -> None:
        self._dealt += 1
        self.profit_cents += returned - stake
        self.wagered_cents += stake
        self.risks += stake * stake
        self.bets += stake > 0
        self._losing_run += lost
        self._losing_run *= ~won
        np.maximum(self.longest_losing_run, self._losing_run, out=self.longest_losing_run)
        np.maximum(self.peak_stake_cents, stake, out=self.peak_stake_cents)
        np.maximum(self._peak_cents, self.profit_cents, out=self._peak_cents)
        np.maximum(self.drawdown_cents, self._peak_cents - self.profit_cents, out=self.drawdown_cents)

    def _place_stakes(self, due: Due) -> tuple[list[Array], Array]:
        """Stop the runs that may not place their next deal. Return the stakes by spot, and their total."""
        plan, purse, base = self._plan, self._purse, self._base_stakes
        stake = due.total if due.placed is None else due.total * due.placed
        at_risk = stake - self.profit_cents
        # Check the stops in the same order as `Run`, so that both give the same reason.
        if plan.stop_loss_cents is not None:
            self.stop(Stop.STOP_LOSS, at_risk > plan.stop_loss_cents)
        self.stop(Stop.TABLE_MAXIMUM, due.among_playing(due.stakes[base.index(max(base))] > MAX_STAKE_CENTS))
        if self._systems.has_rules:
            self.stop(Stop.STAKE_TOO_SMALL, due.among_playing(due.total < min(plan.min_total_cents, sum(base))))
        self.stop(Stop.INSUFFICIENT_COINS, at_risk > purse.balance_cents)
        if purse.wager_room_cents is not None:
            self.stop(Stop.PLAY_LIMIT, self.wagered_cents + stake > purse.wager_room_cents)
        if purse.loss_room_cents is not None:
            self.stop(Stop.PLAY_LIMIT, at_risk > purse.loss_room_cents)
        placed = self.going if due.placed is None else self.going & due.placed
        stakes = [each * placed for each in due.stakes]
        return stakes, sum(stakes[1:], stakes[0])

    def _pay(self, stakes: list[Any], endings: Array, backs_banker: Array) -> tuple[Any, Array]:
        """Return what the spots pay before the rebate, and how much of that is luck."""
        paid, luck = [], []
        for stake, (prices, luck_by_ending, moves) in zip(stakes, self._columns, strict=True):
            places = endings + backs_banker * len(self._endings.all) if moves else endings
            paid.append(payout_cents(stake, prices.take(places)))  # type: ignore[arg-type]
            luck.append(stake * luck_by_ending.take(places))
        return sum(paid[1:], paid[0]), sum(luck[1:], luck[0])

    def stop(self, reason: Stop, runs: Array) -> None:
        if (stopping := runs & self.going).any():
            self.stops[stopping], self.deals[stopping], self.going[stopping] = STOPS.index(reason), self._dealt, False
