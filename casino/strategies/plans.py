"""A run of deals under a strategy: what to stake next, and when to stop."""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import StrEnum
from typing import Any

from casino.baccarat.spots import Spot
from casino.baccarat.tableau import Winner
from casino.baccarat.verdict import Result
from casino.baccarat.wagers import MAX_STAKE_CENTS, Wager, check_layout, total_stake_cents
from casino.strategies.presets import DEFAULT_LINE, MAX_LINE_LENGTH, MAX_LINE_NUMBER, Preset, start_system
from casino.strategies.rules import FACTOR_UNIT, MAX_PATTERN_LENGTH, SIDE_ACTIONS, Action, Condition, Counted, Rule
from ganbate.i18n.words import gettext as _
from ganbate.money import format_coins
from ganbate.refusals import RefusalError

MAX_RUN_DEALS = 10_000
# The total stake is kept to 30 decimals of a cent, so that rounding never compounds from deal to deal.
STAKE_DECIMALS = 30
_FINE = 10**STAKE_DECIMALS
_OTHER_SIDE = {Spot.PLAYER: Spot.BANKER, Spot.BANKER: Spot.PLAYER}
_LETTER_OF = {Winner.PLAYER: "P", Winner.BANKER: "B"}
_SIDE_OF = {"P": Spot.PLAYER, "B": Spot.BANKER}


Strategy = Preset | tuple[Rule, ...]


class Stop(StrEnum):
    COMPLETED = "completed"
    STOP_LOSS = "stop_loss"
    STOP_PROFIT = "stop_profit"
    RULE = "rule"
    INSUFFICIENT_COINS = "insufficient_coins"
    TABLE_MAXIMUM = "table_maximum"
    STAKE_TOO_SMALL = "stake_too_small"
    PLAY_LIMIT = "play_limit"
    TABLE_CLOSED = "table_closed"
    SEED_ROTATED = "seed_rotated"
    STOP_PRESSED = "stop_pressed"
    PAGE_CLOSED = "page_closed"
    PAGE_LOST = "page_lost"
    SUSPENDED = "suspended"
    SIGNED_OUT = "signed_out"


@dataclass(frozen=True, slots=True)
class Plan:
    wagers: Sequence[Wager]
    deals: int
    strategy: Strategy = Preset.FLAT
    stop_loss_cents: int | None = None
    stop_profit_cents: int | None = None
    # A progression that shrinks the total stake below this ends the run.
    min_total_cents: int = 1
    # Labouchere starts from this line.
    line: tuple[int, ...] = DEFAULT_LINE
    # Stored receipts hash these fields, so never change the list. Give a new field a default instead.
    RECEIPT_FIELDS = ("wagers", "deals", "strategy", "stop_loss_cents", "stop_profit_cents", "min_total_cents")

    def __post_init__(self) -> None:
        check_layout(self.wagers)
        if not 1 <= self.deals <= MAX_RUN_DEALS:
            raise RefusalError("invalid_run", _("A run has 1 to %(most)s deals.") % {"most": f"{MAX_RUN_DEALS:,}"})
        if not 1 <= len(self.line) <= MAX_LINE_LENGTH or not all(1 <= each <= MAX_LINE_NUMBER for each in self.line):
            raise RefusalError(
                "invalid_run",
                _("A line has 1 to %(length)s whole numbers, each from 1 to %(most)s.")
                % {"length": MAX_LINE_LENGTH, "most": f"{MAX_LINE_NUMBER:,}"},
            )
        changes_side = not isinstance(self.strategy, Preset) and any(
            rule.then in SIDE_ACTIONS for rule in self.strategy
        )
        if changes_side and not any(wager.spot in _OTHER_SIDE for wager in self.wagers):
            raise RefusalError(
                "invalid_rule", _("A rule changes sides, but the base bet backs neither Player nor Banker.")
            )


def count_matches(rule: Rule, total: Any, streak: Any) -> Any:
    """Say whether a rule on wins or losses matches, just after one. The counts are integers, or arrays of them."""
    match rule.when:
        case Condition.FIRST_STREAK:
            return streak == rule.count
        case Condition.STREAK_ABOVE:
            return streak > rule.count
        case Condition.STREAK_BELOW:
            return streak < rule.count
    return (total if rule.when is Condition.EVERY else streak) % rule.count == 0


def first_wagers(plan: Plan) -> Sequence[Wager]:
    """Return a run's first wagers, which under Labouchere are more than the base bet."""
    base_bets = next(start_system(plan.strategy, plan.line)) if isinstance(plan.strategy, Preset) else 1
    return [Wager(spot, cents * base_bets) for spot, cents in plan.wagers]


def check_stop_on_loss(plan: Plan) -> None:
    first_cents = total_stake_cents(first_wagers(plan))
    if plan.stop_loss_cents is not None and plan.stop_loss_cents < first_cents:
        if first_cents == total_stake_cents(plan.wagers):
            detail = _("Stop on loss: it is less than the base bet, so no deal could be placed.")
        else:
            detail = _("Stop on loss: it is less than the first stake, %(stake)s, so no deal could be placed.")
            detail %= {"stake": format_coins(first_cents)}
        raise RefusalError("invalid_run", detail)


class Run:
    """A run in progress. Call `next_wagers`, play them, and `record` the result, until `stopped` is set."""

    def __init__(self, plan: Plan) -> None:
        self.plan = plan
        self.stopped: Stop | None = None
        self.deals = self.wins = self.losses = self.profit_cents = 0
        self._win_streak = self._loss_streak = 0
        self._base_cents = total_stake_cents(plan.wagers)
        self._base = self._level = self._base_cents * _FINE
        self._side = next((wager.spot for wager in plan.wagers if wager.spot in _OTHER_SIDE), Spot.PLAYER)
        self._winners = ""  # The latest of them, as letters, with ties left out.
        self._sits_out = False
        self._system = start_system(plan.strategy, plan.line) if isinstance(plan.strategy, Preset) else None
        if self._system:
            self._level *= next(self._system)
        self._layouts: dict[tuple[int, Spot], tuple[tuple[Wager, ...], int, Stop | None]] = {}

    def next_wagers(self, balance_cents: int) -> tuple[Wager, ...] | None:
        """Return the next deal's wagers. If that deal may not be placed, stop the run and return None."""
        if self.stopped:
            return None
        wagers, stake_cents, self.stopped = self._layouts.get((self._level, self._side)) or self._lay_out()
        if self._sits_out:
            wagers, stake_cents = tuple(Wager(spot, 0) for spot, _cents in wagers), 0
        limit_cents = self.plan.stop_loss_cents
        # Stop before any deal that would pass the stop on loss if its whole stake were lost.
        if limit_cents is not None and stake_cents - self.profit_cents > limit_cents:
            self.stopped = Stop.STOP_LOSS
        elif stake_cents > balance_cents and not self.stopped:
            self.stopped = Stop.INSUFFICIENT_COINS
        return None if self.stopped else wagers

    def record(self, winner: Winner, result: Result, net_cents: int, balance_cents: int) -> None:
        self.deals += 1
        self.profit_cents += net_cents
        self._winners = (self._winners + _LETTER_OF.get(winner, ""))[-MAX_PATTERN_LENGTH:]
        self._sits_out = False
        if result is Result.WIN:
            self.wins += 1
            self._win_streak, self._loss_streak = self._win_streak + 1, 0
        elif result is Result.LOSS:
            self.losses += 1
            self._win_streak, self._loss_streak = 0, self._loss_streak + 1

        plan = self.plan
        if isinstance(plan.strategy, tuple):
            for rule in plan.strategy:
                if self._matches(rule, winner, result, balance_cents):
                    self._apply(rule)
        elif self._system and result is not Result.PUSH:
            self._level = self._base * self._system.send(result is Result.WIN)

        if plan.stop_profit_cents is not None and self.profit_cents >= plan.stop_profit_cents:
            self.stopped = Stop.STOP_PROFIT
        elif self.deals == plan.deals and not self.stopped:
            self.stopped = Stop.COMPLETED

    def _lay_out(self) -> tuple[tuple[Wager, ...], int, Stop | None]:
        wagers = tuple(
            Wager(self._side if spot in _OTHER_SIDE else spot, cents and cents * max(self._level, 0) // self._base)
            for spot, cents in self.plan.wagers
        )
        stake_cents, stop = total_stake_cents(wagers), None
        if any(wager.stake_cents > MAX_STAKE_CENTS for wager in wagers):
            stop = Stop.TABLE_MAXIMUM
        elif stake_cents < min(self.plan.min_total_cents, self._base_cents):
            stop = Stop.STAKE_TOO_SMALL
        # Layouts are cached, because most runs come back to the same few.
        self._layouts[self._level, self._side] = wagers, stake_cents, stop
        return wagers, stake_cents, stop

    def _matches(self, rule: Rule, winner: Winner, result: Result, balance_cents: int) -> bool:
        if rule.pattern:
            return winner is not Winner.TIE and self._winners.endswith(rule.pattern)
        # A push triggers only rules that stop, because its rebate can take the profit or balance past their amount.
        if result is Result.PUSH and (rule.count or rule.then is not Action.STOP):
            return False
        if rule.count:
            if rule.of is Counted.DEALS:
                return (self.wins + self.losses) % rule.count == 0
            total, streak = (
                (self.wins, self._win_streak) if rule.of is Counted.WINS else (self.losses, self._loss_streak)
            )
            return streak > 0 and count_matches(rule, total, streak)
        cents = self.profit_cents if rule.when.startswith("profit") else balance_cents
        return cents > rule.amount_cents if rule.when.endswith("above") else cents < rule.amount_cents

    def _apply(self, rule: Rule) -> None:
        match rule.then:
            case Action.MULTIPLY:
                self._level = self._level * rule.factor_units // FACTOR_UNIT
            case Action.ADD:
                self._level += rule.stake_cents * _FINE
            case Action.SET:
                self._level = rule.stake_cents * _FINE
            case Action.RESET:
                self._level = self._base
            case Action.SWITCH:
                self._side = _OTHER_SIDE[self._side]
            case Action.FOLLOW if self._winners:
                self._side = _SIDE_OF[self._winners[-1]]
            case Action.OPPOSE if self._winners:
                self._side = _OTHER_SIDE[_SIDE_OF[self._winners[-1]]]
            case Action.BACK_PLAYER:
                self._side = Spot.PLAYER
            case Action.BACK_BANKER:
                self._side = Spot.BANKER
            case Action.SIT_OUT:
                self._sits_out = True
            case Action.STOP:
                self.stopped = Stop.RULE
