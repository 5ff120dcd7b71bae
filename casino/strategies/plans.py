"""A run of deals under a strategy: what to stake next, and when to stop."""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import StrEnum

from casino.baccarat.spots import Spot
from casino.baccarat.table import Table
from casino.baccarat.tableau import Winner
from casino.baccarat.verdict import Result
from casino.baccarat.wagers import MAX_STAKE_CENTS, Wager, check_layout, check_spots, total_stake_cents
from casino.strategies.presets import DEFAULT_LINE, MAX_LINE_LENGTH, MAX_LINE_NUMBER, Preset, start_progression
from casino.strategies.rules import SIDE_ACTIONS, Rule
from casino.strategies.selections import OTHER_SIDE, Count, Named, Selection, Winners, picks_a_side
from casino.strategies.staking import FINE, Staker
from casino.strategies.systems import EachShoe, Staking, Strategy, System, invalid_system
from ganbate.i18n.words import gettext as _
from ganbate.money import format_coins
from ganbate.refusals import RefusalError

MAX_RUN_DEALS = 10_000
LETTER_OF = {Winner.PLAYER: "P", Winner.BANKER: "B", Winner.TIE: "T"}
_KEPT_LAYOUTS = 4096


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


class SatOut(StrEnum):
    """Why a hand has no stake."""

    SELECTION = "selection"
    RULE = "rule"
    SHOE_PROFIT = "shoe_profit"
    SHOE_LOSS = "shoe_loss"


@dataclass(frozen=True, slots=True)
class Plan:
    wagers: Sequence[Wager]
    deals: int
    strategy: Strategy = Preset.FLAT
    stop_loss_cents: int | None = None
    stop_profit_cents: int | None = None
    # A progression that shrinks the total stake below this ends the run.
    min_total_cents: int = 1
    # Labouchere starts from this line, unless it is a system's staking.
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
        if self.moves_sides and not any(wager.spot in OTHER_SIDE for wager in self.wagers):
            if picks_a_side(self.selection):
                raise invalid_system(_("The selection picks a side, but the base bet backs neither Player nor Banker."))
            raise RefusalError(
                "invalid_rule", _("A rule changes sides, but the base bet backs neither Player nor Banker.")
            )
        limit_cents = self.each_shoe.stop_loss_cents if self.each_shoe else None
        if limit_cents and limit_cents < (first_cents := total_stake_cents(first_wagers(self))):
            detail = _("Stop on loss: it is less than the first stake, %(stake)s, so no deal could be placed.")
            raise invalid_system(detail % {"stake": format_coins(first_cents)}).about(_("Each shoe"))

    @property
    def system(self) -> System:
        """The strategy as a system. A staking by itself is one that always bets."""
        strategy = self.strategy
        return strategy if isinstance(strategy, System) else System(Named.ALWAYS, strategy, line=self.line)

    @property
    def selection(self) -> Selection:
        return self.system.selection

    @property
    def staking(self) -> Staking:
        return self.system.staking

    @property
    def each_shoe(self) -> EachShoe | None:
        return self.system.each_shoe

    @property
    def rules(self) -> tuple[Rule, ...]:
        return self.staking if isinstance(self.staking, tuple) else ()

    @property
    def moves_sides(self) -> bool:
        return picks_a_side(self.selection) or any(rule.then in SIDE_ACTIONS for rule in self.rules)

    @property
    def spots(self) -> tuple[Spot, ...]:
        """Every spot that the plan can stake on."""
        return tuple(dict.fromkeys([*(wager.spot for wager in self.wagers), *(OTHER_SIDE if self.moves_sides else ())]))


def first_wagers(plan: Plan) -> Sequence[Wager]:
    """Return a run's first stakes, which under Labouchere or a ladder may be more than the base bet."""
    staking = plan.staking
    base_bets = 1 if isinstance(staking, tuple) else next(start_progression(staking, plan.system.line))
    return [Wager(spot, cents * base_bets) for spot, cents in plan.wagers]


def check_table(table: Table, plan: Plan) -> None:
    """Refuse a plan that cannot be played at this table."""
    check_spots(table, [wager.spot for wager in plan.wagers])
    if isinstance(plan.selection, Count) and not table.has_running_shoe:
        detail = _("A count needs a shoe table. “%(table)s” is shuffled for every deal, so there is nothing to count.")
        raise invalid_system(detail % {"table": table.label})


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
    """A run in progress. Call `next_wagers`, play them, and `record` the result, until `stopped` is set.

    At a shoe table, call `enter_shoe` before the first hand and at each new shoe. A fresh table's run is all one shoe.
    """

    def __init__(self, plan: Plan, table: Table, *, endless: bool = False) -> None:
        self.plan = plan
        self.stopped: Stop | None = None
        # This says why the hand of the latest `next_wagers` has no stake.
        self.sat_out: SatOut | None = None
        self.deals = self.profit_cents = 0
        self._last_deal = None if endless else plan.deals
        self._system, self._decks = plan.system, table.shoe.decks
        self._base_cents = total_stake_cents(plan.wagers)
        # A shoe table deals a free hand, but a fresh table needs a wager, even one of nothing.
        self._no_wagers = () if table.has_running_shoe else tuple(Wager(spot, 0) for spot, _cents in plan.wagers)
        self._shoe_number: int | None = None
        self._winners, self._staker = Winners(), self._new_staker()
        self._layouts: dict[tuple[int, Spot], tuple[tuple[Wager, ...], int, Stop | None]] = {}

    def _new_staker(self) -> Staker:
        side = Spot.BANKER if Spot.BANKER in dict(self.plan.wagers) else Spot.PLAYER
        return Staker(self._system.staking, self._system.line, self._base_cents, side)

    def enter_shoe(self, number: int, winners: str = "") -> None:
        """Say which shoe the next hand is in, and its winners so far. Only a system takes notice of shoes."""
        if isinstance(self.plan.strategy, System):
            if self._system.each_shoe and number != self._shoe_number:
                self._staker = self._new_staker()
            self._shoe_number, self._winners = number, Winners(winners)

    def next_wagers(self, balance_cents: int, unseen: str = "") -> tuple[Wager, ...] | None:
        """Return the next deal's wagers. If that deal may not be placed, stop the run and return None."""
        if self.stopped:
            return None
        staker, side = self._staker, self._side(unseen)
        layout = staker.level, side or staker.side
        wagers, stake_cents, self.stopped = self._layouts.get(layout) or self._lay_out(*layout)
        self.sat_out = self._shoe_stop(0 if staker.sits_out else stake_cents) or (None if side else SatOut.SELECTION)
        if self.sat_out:
            # A stake that is not placed ends no run, since the next shoe may start the staking afresh.
            wagers, stake_cents, self.stopped = self._no_wagers, 0, None
        elif staker.sits_out:
            wagers, stake_cents, self.sat_out = tuple(Wager(spot, 0) for spot, _cents in wagers), 0, SatOut.RULE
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
        self._winners.add(LETTER_OF[winner])
        if self.sat_out in (None, SatOut.RULE):
            self._staker.record(winner, result, net_cents, balance_cents, self._winners.latest)
        else:
            self._staker.watch(winner, balance_cents, self._winners.latest)

        if self.plan.stop_profit_cents is not None and self.profit_cents >= self.plan.stop_profit_cents:
            self.stopped = Stop.STOP_PROFIT
        elif self._staker.says_stop:
            self.stopped = Stop.RULE
        elif self.deals == self._last_deal:
            self.stopped = Stop.COMPLETED

    def _side(self, unseen: str) -> Spot | None:
        """Return the side of the Player or Banker wager, or None if the selection sits out."""
        selection = self._system.selection
        if isinstance(selection, Count):
            return self._staker.side if selection.bets(unseen, self._decks) else None
        return self._staker.side if selection is Named.ALWAYS else selection.side(self._winners)

    def _shoe_stop(self, due_cents: int) -> SatOut | None:
        """A hand sat out changes neither the net nor the stake, so a stop holds for the rest of its shoe."""
        if stops := self._system.each_shoe:
            net_cents = self._staker.profit_cents
            if stops.stop_profit_cents and net_cents >= stops.stop_profit_cents:
                return SatOut.SHOE_PROFIT
            if stops.stop_loss_cents and due_cents - net_cents > stops.stop_loss_cents:
                return SatOut.SHOE_LOSS
        return None

    def _lay_out(self, level: int, side: Spot) -> tuple[tuple[Wager, ...], int, Stop | None]:
        wagers = tuple(
            Wager(side if spot in OTHER_SIDE else spot, cents and cents * max(level, 0) // (self._base_cents * FINE))
            for spot, cents in self.plan.wagers
        )
        stake_cents, stop = total_stake_cents(wagers), None
        if any(wager.stake_cents > MAX_STAKE_CENTS for wager in wagers):
            stop = Stop.TABLE_MAXIMUM
        elif stake_cents < min(self.plan.min_total_cents, self._base_cents):
            stop = Stop.STAKE_TOO_SMALL
        # Layouts are cached, because most runs come back to the same few.
        if len(self._layouts) < _KEPT_LAYOUTS:
            self._layouts[level, side] = wagers, stake_cents, stop
        return wagers, stake_cents, stop
