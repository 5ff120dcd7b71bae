"""Simulated strategies as pictures and tables, all on the same axes."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from fractions import Fraction
from math import ceil
from typing import Any, NamedTuple

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from casino.strategies import wording
from casino.strategies.charts import (
    Axis,
    Chart,
    bars_of,
    margin_of,
    short_coins,
    short_number,
    short_percent,
    spread_charts,
)
from casino.strategies.lab.answer import answer_of
from casino.strategies.lab.setup import Setup
from casino.strategies.links import play_url
from casino.strategies.plans import Plan, Stop
from casino.strategies.selections import Count
from casino.strategies.sentence import sentence
from casino.strategies.simulation.results import Result
from casino.strategies.systems import Strategy
from ganbate.money import format_coins
from ganbate.web.template_tags import percent

_TABLE_ROWS = 10
_STOP_TITLES = {
    Stop.INSUFFICIENT_COINS: gettext_lazy("Going bust: too few Coins for the next stake"),
    Stop.STOP_LOSS: gettext_lazy("Reaching the stop on loss"),
    Stop.STOP_PROFIT: gettext_lazy("Reaching the stop on profit"),
    Stop.RULE: gettext_lazy("Being stopped by a rule"),
    Stop.TABLE_MAXIMUM: gettext_lazy("Passing the table’s maximum"),
    Stop.STAKE_TOO_SMALL: gettext_lazy("Falling below the table’s minimum"),
    Stop.COMPLETED: gettext_lazy("Playing every deal"),
}


class Figure(NamedTuple):
    value: float
    text: str
    note: str = ""


class Measure(NamedTuple):
    """One figure for each strategy, drawn as bars."""

    title: str
    axis: Axis
    rows: list[dict[str, str]]


def compare(setup: Setup, results: Sequence[Result], saved_names: Mapping[Strategy, str]) -> dict[str, Any]:
    names = wording.distinct_names(setup.plans, saved_names)
    bars = bars_of([result.nets_cents.tolist() for result in results])
    columns = zip(names, setup.plans, results, _bankroll_charts(setup, results), bars, spread_charts(bars), strict=True)
    return {
        "setup": setup,
        "strategies": [
            {
                "name": name,
                "sentence": sentence(plan),
                "answer": answer_of(plan, result),
                "gain_cents": max(-result.expected_cost_cents, 0) if isinstance(plan.selection, Count) else 0,
                "edit_query": _with_first(setup, plan).query,
                "play_url": play_url(setup.table, plan),
                "result": result,
                "cost_fraction": percent(abs(result.cost_fraction)),
                "bankroll_chart": bankroll_chart,
                "bankroll_rows": _bankroll_rows(setup, result),
                "spread_chart": spread_chart,
                "spread_rows": [(low + 1, high, round(part * result.runs)) for low, high, part in its_bars],
            }
            for name, plan, result, bankroll_chart, its_bars, spread_chart in columns
        ],
        "has_a_count": any(isinstance(plan.selection, Count) for plan in setup.plans),
        "chances": _chances(setup.plans[0], names, results),
        "amounts": _amounts(names, results),
    }


def _with_first(setup: Setup, first: Plan) -> Setup:
    """The builder holds a set-up's first strategy."""
    return replace(setup, plans=tuple(sorted(setup.plans, key=lambda plan: plan is not first)))


def _bankroll_charts(setup: Setup, results: Sequence[Result]) -> list[Chart]:
    start = setup.bankroll_cents
    nets = [net for result in results for _deals, band, singles in result.snapshots for net in (*band, *singles)]
    x = Axis(_("Deals"), [0, setup.plans[0].deals], short_number, tight=True)
    y = Axis(_("Bankroll, in Coins"), [start + min(nets), start + max(nets)], short_coins, tight=True)
    charts = [Chart(x, y) for _result in results]
    for chart, result in zip(charts, results, strict=True):
        by_deal = [[(deals, start + net) for net in (*band, *singles)] for deals, band, singles in result.snapshots]
        lowest, low, median, high, highest, *single_runs = zip(*by_deal, strict=True)
        chart.draw("outer", [*lowest, *reversed(highest)])
        chart.draw("inner", [*low, *reversed(high)])
        chart.draw("start", [(x.low, start), (x.high, start)])
        for run in single_runs:
            chart.draw("single", run)
        chart.draw("median", median)
    return charts


def _bankroll_rows(setup: Setup, result: Result) -> list[tuple[int, list[int]]]:
    snapshots = result.snapshots[: 0 : -ceil((len(result.snapshots) - 1) / _TABLE_ROWS)]
    return [(deals, [setup.bankroll_cents + net for net in band]) for deals, band, _singles in reversed(snapshots)]


def _measure(title: str, axis: Axis, names: Sequence[str], figures: Sequence[Figure]) -> Measure:
    rows = [
        {"name": name, "text": text, "note": note, "length": f"{axis.across(max(value, 0)):.2f}"}
        for name, (value, text, note) in zip(names, figures, strict=True)
    ]
    return Measure(title, axis, rows)


def _chances(plan: Plan, names: Sequence[str], results: Sequence[Result]) -> list[Measure]:
    asked_for = {
        Stop.INSUFFICIENT_COINS: 1,
        Stop.STOP_LOSS: plan.stop_loss_cents,
        Stop.STOP_PROFIT: plan.stop_profit_cents,
    }
    counts = [(_("Ending ahead"), [result.runs_ahead for result in results])] + [
        (str(title), stopped)
        for stop, title in _STOP_TITLES.items()
        if any(stopped := [result.stops[stop] for result in results]) or asked_for.get(stop)
    ]
    axis, runs = Axis(_("Chance"), [0, 1], short_percent, finest=0.01), results[0].runs

    def figure(count: int) -> Figure:
        # The margin is rounded up, so that it never reads as none.
        margin = f"± {ceil(margin_of(count, runs) * 10_000) / 100:.2f}"
        return Figure(count / runs, percent(Fraction(count, runs)), margin)

    return [_measure(title, axis, names, list(map(figure, each))) for title, each in counts]


def _amounts(names: Sequence[str], results: Sequence[Result]) -> list[Measure]:
    read: list[tuple[str, Callable[[Result], int]]] = [
        (_("Total wagered, on average"), lambda result: result.mean_wagered_cents),
        (_("Average loss in a run"), lambda result: result.expected_cost_cents),
        (_("Largest stake, in a typical run"), lambda result: result.peak_stake.median_cents),
        (_("Largest stake, in any run"), lambda result: result.peak_stake.most_cents),
        (_("Biggest fall, in a typical run"), lambda result: result.drawdown.median_cents),
        (_("Biggest fall, in any run"), lambda result: result.drawdown.most_cents),
    ]
    amounts = [(title, list(map(cents_of, results))) for title, cents_of in read]
    return [
        _measure(
            title, Axis(_("Coins"), [0, *each], short_coins), names, [Figure(one, format_coins(one)) for one in each]
        )
        for title, each in amounts
    ]
