"""A backtest as the page tells it: one sentence, and then its figures and chart."""

from dataclasses import replace
from itertools import accumulate
from math import ceil
from typing import Any

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from casino.baccarat.tables.classic import TABLE
from casino.baccarat.wagers import total_stake_cents
from casino.strategies.charts import Axis, Chart, margin_of, short_number
from casino.strategies.links import play_url
from casino.strategies.plans import Plan
from casino.strategies.recorded.backtest import Backtest
from casino.strategies.recorded.findings import Findings
from casino.strategies.simulation.fair_shoes import FairPlay
from casino.strategies.units import format_units, units_and_coins, units_in_words
from casino.strategies.wording import STOPS
from ganbate.money import format_coins, format_signed_coins

_LISTED_SHOES = 200
# “Play this” sets up a run of about one shoe.
_DEALS_TO_PLAY = 80


def answer_of(plan: Plan, found: Findings, test: Backtest, fair: FairPlay | None) -> dict[str, Any]:
    """Without `fair`, the answer has the shoes' own figures alone."""
    unit_cents, in_all = total_stake_cents(plan.wagers), test.in_all
    nets = [tally.net_cents for tally in test.by_shoe]

    def amount(title: str, cents: int, *, signed: bool = False) -> tuple[str, str, str]:
        coins = _("%(coins)s Coins") % {"coins": (format_signed_coins if signed else format_coins)(cents)}
        return title, units_in_words(cents, unit_cents, signed=signed), coins

    rows = zip(found.names[:_LISTED_SHOES], test.by_shoe, accumulate(nets), strict=False)
    return {
        "sentence": _first_sentence(len(nets), in_all.net_cents, fair, unit_cents),
        "early_end": _early_end(test),
        "fair": fair,
        "fair_margin": fair and fair.has_margin and ceil(margin_of(fair.runs_as_good, fair.runs) * 100),
        "figures": [
            amount(_("Net"), in_all.net_cents, signed=True),
            (_("Bets placed"), f"{in_all.bets:,}", _("in %(hands)s hands") % {"hands": f"{test.hands_played:,}"}),
            (_("Longest losing run"), f"{in_all.longest_losing_run:,}", _("bets in a row")),
            amount(_("Deepest drawdown"), in_all.drawdown_cents),
            amount(_("Largest stake"), in_all.peak_stake_cents),
            amount(_("Wagered"), in_all.wagered_cents),
        ],
        "ahead": sum(net > 0 for net in nets),
        "behind": sum(net < 0 for net in nets),
        "chart": _chart(test, fair, found, unit_cents),
        "rows": [
            {
                "name": name,
                "tally": tally,
                "net": format_units(tally.net_cents, unit_cents, signed=True),
                "so_far": format_units(so_far_cents, unit_cents, signed=True),
                "drawdown": format_units(tally.drawdown_cents, unit_cents),
            }
            for name, tally, so_far_cents in rows
        ],
        "play_url": play_url(TABLE, replace(plan, deals=_DEALS_TO_PLAY)),
        "has_more_rows": len(nets) > _LISTED_SHOES,
    }


def _first_sentence(shoes: int, net_cents: int, fair: FairPlay | None, unit_cents: int) -> str:
    net = units_and_coins(net_cents, unit_cents, signed=True)
    if not fair:
        return _("On your shoes the system made %(net)s.") % {"net": net}
    values = {
        "shoes": f"{shoes:,}",
        "first": f"{fair.shoes:,}",
        "net": net,
        "often": _how_often(fair),
        "cost": units_and_coins(fair.expected_cost_cents, unit_cents),
    }
    if fair.shoes < shoes:
        words = _(
            "On these %(shoes)s shoes the system made %(net)s; it matches or beats its result on the first %(first)s "
            "%(often)s on fairly dealt ones, where that many are expected to cost %(cost)s."
        )
    else:
        words = ngettext(
            "On this shoe the system made %(net)s; on a fairly dealt one it does at least as well "
            "%(often)s, and is expected to cost %(cost)s.",
            "On these %(shoes)s shoes the system made %(net)s; on fairly dealt ones it does at least as well "
            "%(often)s, and is expected to cost %(cost)s.",
            shoes,
        )
    return words % values


def _how_often(fair: FairPlay) -> str:
    # Translators: This and the next two go into “it does at least as well …”.
    if (in_hundred := 100 * fair.runs_as_good / fair.runs) < 1:
        return _("less than once in 100")
    if in_hundred > 99:
        return _("more than 99 times in 100")
    count = round(in_hundred)
    return ngettext("about %(count)s time in 100", "about %(count)s times in 100", count) % {"count": count}


def _early_end(test: Backtest) -> str:
    if not (end := test.early_end):
        return ""
    words = _("The test ended early, at hand %(hand)s of shoe %(shoe)s: %(reason)s. The rest was not played.")
    return words % {"hand": f"{end.hand:,}", "shoe": f"{end.shoe:,}", "reason": STOPS[end.reason]}


def _chart(test: Backtest, fair: FairPlay | None, found: Findings, unit_cents: int) -> Chart:
    path = [(hands, cents / unit_cents) for hands, cents in test.path]
    expected = (sum(map(len, found.shoes[: fair.shoes])), -fair.expected_cost_cents / unit_cents) if fair else (0, 0)
    x = Axis(_("Hands"), [0, found.hands], short_number, tight=True)
    chart = Chart(x, Axis(_("Net, in units"), [expected[1], *(units for _hands, units in path)], short_number))
    chart.draw("start", [(0, 0), expected])
    chart.draw("median", path)
    return chart
