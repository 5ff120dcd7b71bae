"""A dry run as figures and a histogram."""

from collections import Counter
from fractions import Fraction
from math import ceil, sqrt
from typing import Any

from django.utils.translation import pgettext

from casino.strategies.plans import Plan, Stop
from casino.strategies.simulation.results import Result
from casino.strategies.wording import STOPS
from ganbate.web.template_tags import percent

_BARS = 28
_RUNS_FOR_A_PERCENTAGE = 100


def _part(count: int, runs: int) -> str:
    """Return a percentage of the runs or, if they are few, a count, which does not look falsely exact."""
    if runs >= _RUNS_FOR_A_PERCENTAGE:
        return percent(Fraction(count, runs), 1)
    return pgettext("share of runs", "%(count)s of %(runs)s") % {"count": count, "runs": runs}


def spread_of(found: Result, plan: Plan) -> dict[str, Any]:
    nets, runs = found.nets_cents.tolist(), found.runs
    # Bars meet at zero, so that none mixes runs that gained with runs that lost.
    bar_cents = max(ceil((max(nets[-1], 1) - min(nets[0], -1)) / _BARS), 1)
    counts = Counter((net - 1) // bar_cents for net in nets)
    first, last = min(*counts, -1), max(*counts, 0)
    width = Fraction(1, last - first + 1)
    tallest = max(counts.values())
    bars = [
        # Give every bar a minimum height, so that a rare disaster can still be seen.
        {"x": (index - first) * width, "height": max(Fraction(count, tallest), Fraction(1, 30)), "ahead": index >= 0}
        for index, count in sorted(counts.items())
    ]
    asked_for = {Stop.STOP_LOSS: plan.stop_loss_cents, Stop.STOP_PROFIT: plan.stop_profit_cents}
    always_shown = {Stop.INSUFFICIENT_COINS, *(stop for stop, cents in asked_for.items() if cents)}
    return {
        "found": found,
        "gain_cents": max(-found.expected_cost_cents, 0),
        "runs": runs,
        "mean_deals": round(found.mean_deals),
        "bars": bars,
        "bar_width": width * Fraction(9, 10),
        "zero_x": (-first - Fraction(1, 20)) * width,
        "worst_cents": nets[0],
        "median_cents": nets[runs // 2],
        "best_cents": nets[-1],
        "ahead": _part(sum(net > 0 for net in nets), runs),
        "stops": [
            (STOPS[stop], _part(found.stops[stop], runs)) for stop in Stop if found.stops[stop] or stop in always_shown
        ],
        # This is the widest that the 95% margin of error can be, in percentage points.
        "margin_points": min(ceil(100 / sqrt(runs)), 100),
    }
