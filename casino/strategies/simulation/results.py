"""Playing a simulation through, and summing it up."""

from collections import Counter
from collections.abc import Generator
from dataclasses import dataclass
from fractions import Fraction
from typing import NamedTuple

import numpy as np

from casino.baccarat.table import Table
from casino.baccarat.wagers import MAX_STAKE_CENTS, total_stake_cents
from casino.strategies.plans import Plan, Stop, check_stop_on_loss, check_table, first_wagers
from casino.strategies.simulation import NO_RUNS, Array
from casino.strategies.simulation.margins import mean_margin_cents
from casino.strategies.simulation.runs import STOPS, ManyRuns, Purse
from casino.strategies.simulation.shoes import pretend_hands
from ganbate.i18n.words import gettext as _
from ganbate.money import format_coins
from ganbate.refusals import RefusalError

MAX_RUNS = 10_000
MAX_STRATEGIES = 4
# These count runs × deals, for one strategy and for all of them.
MAX_DEALS_EACH, MAX_DEALS_IN_ALL = 10_000_000, 20_000_000
# Dealing real cards is as much work again as the longest list of rules, so a shoe table has half as many in all.
MAX_SHOE_DEALS_IN_ALL = 10_000_000
MAX_BANKROLL_CENTS = 1_000_000_000_00
MAX_SEED_LENGTH = 64
PERCENTILES = (5, 25, 50, 75, 95)
SINGLE_RUNS = 3
_SNAPSHOTS = 100


class Snapshot(NamedTuple):
    """The runs' nets after so many deals. A run that has stopped keeps the net that it stopped on."""

    deals: int
    percentiles_cents: list[int]
    single_runs_cents: list[int]


class Extreme(NamedTuple):
    """The peak of a figure, such as the stake: in the median run, and in the run where it was highest."""

    median_cents: int
    most_cents: int


class ByRun(NamedTuple):
    """Each array has a figure for every run, in the order of the runs."""

    net_cents: Array
    wagered_cents: Array
    deals: Array
    bets: Array
    # A push or a hand sat out does not end a run of losses.
    longest_losing_run: Array
    drawdown_cents: Array


@dataclass(frozen=True, slots=True)
class Result:
    nets_cents: Array  # Lowest first.
    by_run: ByRun
    # These are the nets of the shoes that were dealt to their last hand. A fresh table has none.
    shoe_nets_cents: Array
    whole_shoes_wagered_cents: int
    # This is the 95% margin of the mean net, or None where it would not hold.
    mean_margin_cents: int | None
    stops: Counter[Stop]
    snapshots: list[Snapshot]
    mean_deals: Fraction
    mean_wagered_cents: int
    # This is the edge on what the runs wagered, and the fractions of a cent that their payouts were rounded down by.
    # It is negative for a count that wins.
    expected_cost_cents: int
    # Only a count's edge is itself an estimate, so only its cost has a margin, and only where that holds.
    cost_margin_cents: int | None
    # This is that cost over the total wagered, before either is rounded.
    cost_fraction: Fraction
    peak_stake: Extreme
    drawdown: Extreme

    @property
    def runs(self) -> int:
        return len(self.nets_cents)

    @property
    def runs_ahead(self) -> int:
        return int((self.nets_cents > 0).sum())

    @property
    def mean_net_cents(self) -> int:
        return round(float(self.nets_cents.mean()))

    @property
    def shoe_cost_cents(self) -> float:
        """The expected cost of a whole shoe. A run's last part of a shoe is left out, since few systems bet evenly."""
        return float(self.cost_fraction) * self.whole_shoes_wagered_cents / (len(self.shoe_nets_cents) or 1)

    @property
    def worst_net_cents(self) -> int:
        return int(self.nets_cents[0])

    @property
    def best_net_cents(self) -> int:
        return int(self.nets_cents[-1])

    @property
    def median_net_cents(self) -> int:
        return int(self.nets_cents[self.runs // 2])


def runs_within_limit(runs: int | None, deals: int, strategies: int, table: Table) -> int:
    """Return the number of runs asked for, or with None the most that the limit allows."""
    if not 1 <= strategies <= MAX_STRATEGIES:
        raise RefusalError(
            "invalid_simulation", _("A simulation has 1 to %(most)s strategies.") % {"most": MAX_STRATEGIES}
        )
    in_all = MAX_SHOE_DEALS_IN_ALL if table.has_running_shoe else MAX_DEALS_IN_ALL
    most = min(MAX_RUNS, MAX_DEALS_EACH // deals, in_all // (deals * strategies))
    if runs is not None and not 1 <= runs <= most:
        detail = _(
            "This set-up can have 1 to %(most)s runs. A simulation has at most %(runs)s runs, "
            "%(each)s deals for one strategy and %(all)s in all."
        )
        limits = {"most": most, "runs": MAX_RUNS, "each": MAX_DEALS_EACH, "all": in_all}
        raise RefusalError(
            "simulation_too_large" if runs > 0 else "invalid_simulation",
            detail % {name: f"{limit:,}" for name, limit in limits.items()},
        )
    return runs or most


def check_first_stake(plan: Plan, bankroll_cents: int) -> None:
    """Refuse a plan that could place no deal, because it would seem to cost nothing."""
    check_stop_on_loss(plan)
    wagers = first_wagers(plan)
    if any(wager.stake_cents > MAX_STAKE_CENTS for wager in wagers):
        detail = _("The first stake is more than the table’s maximum, %(most)s on a spot, so no deal could be placed.")
        raise RefusalError("invalid_stake", detail % {"most": format_coins(MAX_STAKE_CENTS)})
    if (stake_cents := total_stake_cents(wagers)) > bankroll_cents:
        detail = _("Bankroll: it is less than the first stake, %(stake)s, so no deal could be placed.")
        raise RefusalError("insufficient_coins", detail % {"stake": format_coins(stake_cents)})


def simulate(table: Table, plan: Plan, purse: Purse, *, runs: int, seed: str) -> Result:
    """Play a simulation through with no pause. Views use `simulation_steps`, so that others can run."""
    steps = simulation_steps(table, plan, purse, runs=runs, seed=seed)
    try:
        while True:
            next(steps)
    except StopIteration as end:
        result: Result = end.value
        return result


def simulation_steps(table: Table, plan: Plan, purse: Purse, *, runs: int, seed: str) -> Generator[int, None, Result]:
    """Play a plan many times, and after each deal yield how many have been played.

    The same seed and number of runs give any plan the same cards.
    """
    check_table(table, plan)
    many, draws = ManyRuns(table, plan, purse, runs), pretend_hands(table, plan.selection, seed, runs)
    places = [runs * percentile // 100 for percentile in PERCENTILES]
    snapshots, dealt = [], 0
    for until in sorted({plan.deals * step // _SNAPSHOTS for step in range(_SNAPSHOTS + 1)}):
        for deal in range(dealt, until if many.needs_hands else 0):
            many.step(next(draws))
            yield deal + 1
        dealt, nets = until, many.profit_cents
        snapshots.append(Snapshot(dealt, np.sort(nets)[places].tolist(), nets[:SINGLE_RUNS].tolist()))
    cost_cents, edge = many.cost_cents, many.count_edge
    return Result(
        nets_cents=np.sort(many.profit_cents),
        by_run=ByRun(
            many.profit_cents, many.wagered_cents, many.deals, many.bets, many.longest_losing_run, many.drawdown_cents
        ),
        shoe_nets_cents=np.concatenate([NO_RUNS, *many.shoe_nets_cents]),
        whole_shoes_wagered_cents=int(many.whole_shoes_wagered_cents.sum()),
        mean_margin_cents=mean_margin_cents(many.profit_cents, many.risks),
        stops=Counter(STOPS[place] for place in many.stops.tolist()),
        snapshots=snapshots,
        mean_deals=Fraction(int(many.deals.sum()), runs),
        mean_wagered_cents=int(many.wagered_cents.sum()) // runs,
        expected_cost_cents=round(cost_cents / runs),
        cost_margin_cents=mean_margin_cents(edge.costs_cents(many.wagered_cents), many.risks) if edge else None,
        cost_fraction=Fraction(cost_cents) / (int(many.wagered_cents.sum()) or 1),
        peak_stake=_extreme(many.peak_stake_cents),
        drawdown=_extreme(many.drawdown_cents),
    )


def _extreme(by_run: Array) -> Extreme:
    ordered = np.sort(by_run)
    return Extreme(int(ordered[len(ordered) // 2]), int(ordered[-1]))
