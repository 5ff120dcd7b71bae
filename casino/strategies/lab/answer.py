"""The straight answer for one simulated strategy: a first sentence, and its figures in units and in Coins."""

import csv
from collections.abc import Sequence
from fractions import Fraction
from io import StringIO
from typing import NamedTuple

import numpy as np
from django.utils.translation import gettext as _

from casino.baccarat.wagers import total_stake_cents
from casino.strategies.lab.counting import Winnings, winnings_of
from casino.strategies.plans import Plan
from casino.strategies.selections import Count
from casino.strategies.sentence import join_sentences
from casino.strategies.simulation.results import Result
from casino.strategies.units import format_units, units_and_coins
from ganbate.money import CENTS_PER_COIN, format_coins, format_signed_coins
from ganbate.web.template_tags import percent

_CSV_COUNTS = ("strategy", "run", "deals", "bets", "longest_losing_run")
_CSV_AMOUNTS = ("wagered_coins", "net_coins", "net_units", "drawdown_coins", "drawdown_units")


class Amount(NamedTuple):
    label: str
    units: str
    coins: str
    margin: str = ""


class Answer(NamedTuple):
    first: str
    # Each group of amounts has its heading.
    groups: list[tuple[str, list[Amount]]]
    counts: list[tuple[str, str]]
    winnings: Winnings | None


def answer_of(plan: Plan, result: Result) -> Answer:
    unit_cents, by_run, shoes = total_stake_cents(plan.wagers), result.by_run, result.shoe_nets_cents

    def net(label: str, cents: float, margin_cents: int | None = None) -> Amount:
        margin = f"± {format_coins(margin_cents)}" if margin_cents else ""
        return Amount(label, format_units(cents, unit_cents, signed=True), format_signed_coins(round(cents)), margin)

    in_a_run = [
        net(_("Expected"), -result.expected_cost_cents, result.cost_margin_cents),
        net(_("Made, on average"), result.mean_net_cents, result.mean_margin_cents),
        net(_("Deepest drawdown, typical"), -result.drawdown.median_cents),
        net(_("Deepest drawdown, worst"), -result.drawdown.most_cents),
    ]
    groups = [(_("In a run"), in_a_run), (_("In all the runs"), [net(_("Made"), int(by_run.net_cents.sum()))])]
    counts = [
        (_("Bets placed in a run, on average"), f"{by_run.bets.mean():,.1f}".removesuffix(".0")),
        (_("Longest losing streak, typical"), f"{int(np.median(by_run.longest_losing_run)):,}"),
        (_("Longest losing streak, worst"), f"{by_run.longest_losing_run.max():,}"),
    ]
    if len(shoes):
        in_a_shoe = [
            net(_("Expected"), -result.shoe_cost_cents),
            net(_("Made, on average"), float(shoes.mean())),
            net(_("Best shoe"), int(shoes.max())),
            net(_("Worst shoe"), int(shoes.min())),
        ]
        groups.insert(0, (_("In a whole shoe"), in_a_shoe))
        counts.insert(0, (_("Shoes that ended ahead"), _share(int((shoes > 0).sum()), len(shoes))))
    winnings = winnings_of(result, unit_cents) if _is_sure_to_win(plan, result) and len(shoes) > 1 else None
    return Answer(_first(plan, result, unit_cents), groups, counts, winnings)


def _share(count: int, total: int) -> str:
    """A second decimal keeps a rare result from passing for none."""
    share = Fraction(count, total)
    return percent(share, 1 if Fraction(1, 100) <= share <= Fraction(99, 100) else 2)


def _is_sure_to_win(plan: Plan, result: Result) -> bool:
    margin_cents = result.cost_margin_cents
    return isinstance(plan.selection, Count) and margin_cents is not None and -result.expected_cost_cents > margin_cents


def _first(plan: Plan, result: Result, unit_cents: int) -> str:
    if not result.by_run.bets.any():
        return _("It placed no bet in any of these runs, so there is nothing to measure.")
    values = {
        "amount": units_and_coins(abs(result.expected_cost_cents), unit_cents),
        "deals": f"{plan.deals:,}",
        "share": _share(result.runs_ahead, result.runs),
    }
    wins = isinstance(plan.selection, Count) and result.expected_cost_cents < 0
    if wins:
        words = _(
            "It is expected to win %(amount)s in a run of up to %(deals)s deals, and %(share)s of runs ended ahead."
        )
    else:
        words = _(
            "It is expected to lose %(amount)s in a run of up to %(deals)s deals, and %(share)s of runs ended ahead."
        )
    sentences = [words % values]
    if wins and not _is_sure_to_win(plan, result):
        sentences.append(_("These runs are too few to be sure that it wins."))
    return join_sentences(sentences)


def runs_csv(plans: Sequence[Plan], results: Sequence[Result]) -> str:
    """Return a row for each run. Strategies go by their place in the set-up, and share each run's cards."""
    file, unit_cents = StringIO(), total_stake_cents(plans[0].wagers)
    writer = csv.writer(file)
    writer.writerow(_CSV_COUNTS + _CSV_AMOUNTS)
    for place, result in enumerate(results, start=1):
        runs = zip(*(column.tolist() for column in result.by_run), strict=True)
        for run, (net, wagered, deals, bets, losing_run, drawdown) in enumerate(runs, start=1):
            amounts = wagered / CENTS_PER_COIN, net / CENTS_PER_COIN, net / unit_cents
            amounts_fallen = drawdown / CENTS_PER_COIN, drawdown / unit_cents
            writer.writerow([place, run, deals, bets, losing_run, *map("{:.2f}".format, amounts + amounts_fallen)])
    return file.getvalue()
