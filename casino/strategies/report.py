"""A run's report: what is kept of it as it plays, and how it is set beside simulated runs of the same plan."""

from bisect import bisect_left, bisect_right
from collections.abc import Generator, Iterable
from dataclasses import asdict, replace
from fractions import Fraction
from typing import Any

from django.utils.translation import gettext as _

from casino.baccarat.table import Table
from casino.baccarat.tables import ALL_SPOTS, TABLES
from casino.baccarat.wagers import Wager
from casino.models import Deal, RunClaim
from casino.strategies import wording
from casino.strategies.charts import Axis, Chart, bars_of, short_coins, short_number, spread_charts
from casino.strategies.dry_run import dry_run_steps
from casino.strategies.plans import Plan, Stop
from casino.strategies.saved import saved_name
from casino.strategies.simulation.results import Result
from casino.strategies.simulation.runs import Purse
from casino.strategies.strategy_text import read_strategy_text, strategy_text
from casino.strategies.totals import RunTotals

_CURVE_STRETCHES = 100
# A simulation can end in these ways too. After any other stop, simulated runs are cut to the real run's length.
_OWN_STOPS = (
    Stop.COMPLETED,
    Stop.STOP_LOSS,
    Stop.STOP_PROFIT,
    Stop.RULE,
    Stop.INSUFFICIENT_COINS,
    Stop.TABLE_MAXIMUM,
    Stop.STAKE_TOO_SMALL,
    Stop.PLAY_LIMIT,
)


class RunLog:
    """Makes the JSON in `RunClaim.report`, which outlives the run's page and its server."""

    def __init__(self, table: Table, plan: Plan, purse: Purse) -> None:
        self._start = {
            "table": table.slug,
            "wagers": dict(plan.wagers),
            "strategy": strategy_text(plan.strategy, plan.line),
            "plan": {
                name: getattr(plan, name)
                for name in ("deals", "stop_loss_cents", "stop_profit_cents", "min_total_cents")
            },
            "purse": asdict(purse),
        }
        self.totals, self._nets_cents = RunTotals(), [0]

    def add(self, deals: Iterable[Deal]) -> dict[str, Any]:
        """Note more deals, and return the report so far."""
        for deal in deals:
            self.totals.add(deal.stake_cents, deal.payout_cents)
            self._nets_cents.append(self.totals.net_cents)
        return {**self._start, "totals": asdict(self.totals), "curve": self._curve()}

    def _curve(self) -> list[tuple[int, int]]:
        """Return the chart's points: the lowest and highest net of each stretch of deals, so no dip is lost."""
        nets, size = self._nets_cents, len(self._nets_cents) // _CURVE_STRETCHES + 1
        stretches = [range(start, min(start + size, len(nets))) for start in range(0, len(nets), size)]
        kept = {pick(stretch, key=nets.__getitem__) for stretch in stretches for pick in (min, max)}
        return [(deals, nets[deals]) for deals in sorted({0, *kept, len(nets) - 1})]


def _plan_in(report: dict[str, Any]) -> Plan:
    strategy, line = read_strategy_text(report["strategy"])
    wagers = [Wager(spot, report["wagers"][spot]) for spot in ALL_SPOTS if spot in report["wagers"]]
    return Plan(wagers, strategy=strategy, line=line, **report["plan"])


def report_of(claim: RunClaim) -> dict[str, Any]:
    curve, plan = claim.report["curve"], _plan_in(claim.report)
    x = Axis(_("Deals"), [0, claim.deals], short_number, tight=True)
    chart = Chart(x, Axis(_("Net, in Coins"), [net for _deals, net in curve], short_coins, tight=True))
    chart.draw("start", [(x.low, 0), (x.high, 0)])
    chart.draw("median", curve)
    return {
        "claim": claim,
        "name": saved_name(claim.player, plan.strategy) or wording.strategy_name(plan),
        "reason": wording.STOPS[Stop(claim.stopped or Stop.PAGE_LOST)],
        "totals": RunTotals(**claim.report["totals"]),
        "chart": chart,
    }


def simulated_like(claim: RunClaim) -> Generator[int, None, Result]:
    plan = _plan_in(claim.report)
    if claim.stopped not in _OWN_STOPS:
        plan = replace(plan, deals=claim.deals)
    return dry_run_steps(Purse(**claim.report["purse"]), TABLES[claim.report["table"]], plan, seed=claim.token)


def place_among_simulated(claim: RunClaim, found: Result) -> dict[str, Any]:
    nets, runs, net_cents = found.nets_cents.tolist(), found.runs, claim.profit_cents
    return {
        "found": found,
        "runs": runs,
        "table": TABLES[claim.report["table"]],
        "gain_cents": max(-found.expected_cost_cents, 0),
        "was_cut_short": claim.stopped not in _OWN_STOPS,
        "worse": Fraction(bisect_left(nets, net_cents), runs),
        "better": Fraction(runs - bisect_right(nets, net_cents), runs),
        "bust": Fraction(found.stops[Stop.INSUFFICIENT_COINS], runs),
        "worst_cents": nets[0],
        "chart": spread_charts(bars_of([nets]), marked_cents=net_cents)[0],
    }
