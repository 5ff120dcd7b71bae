"""The figures on the admin's front page. They come from the daily totals, because summing deals would be slow."""

from collections.abc import Iterator
from datetime import date, timedelta
from fractions import Fraction
from math import sqrt
from typing import Any

from django.contrib.admin.models import LogEntry
from django.db.models import Count, F, FloatField, QuerySet, Sum
from django.db.models.fields.json import KT
from django.db.models.functions import Cast
from django.utils import timezone

from casino.baccarat.expectation import MICROCENTS, expectation_of
from casino.baccarat.odds import table_odds
from casino.baccarat.table import Table
from casino.baccarat.tables import TABLES
from casino.baccarat.wagers import Wager
from casino.models import MAX_NOTICE_LENGTH, ClosedTable, DailyTotal, Notice, SpotTotal
from ganbate.accounts.models import without_deleted
from ganbate.money import format_coins

DAYS = 30
# Each spot's row is drawn to its own scale, this many standard deviations either side of the expected return.
_HALF_SCALE = 4


def front_page() -> dict[str, Any]:
    days = [timezone.localdate() - timedelta(back) for back in reversed(range(DAYS))]
    totals = without_deleted(DailyTotal.objects.filter(day__range=(days[0], days[-1])))
    by_day = {
        row["day"]: row
        for row in totals.values("day").annotate(
            players=Count("player", distinct=True),
            deals=Sum(F("wins") + F("pushes") + F("losses")),
            wagered=Sum("stake_cents"),
        )
    }
    closed = set(ClosedTable.objects.filter(table__in=TABLES).values_list("table", flat=True))
    return {
        "days": days,
        "charts": [
            _by_day("Players who dealt", days, by_day, "players"),
            _by_day("Deals", days, by_day, "deals"),
            _by_day("Coins wagered", days, by_day, "wagered"),
        ],
        "tables": [
            {"table": table, "closed": slug in closed, "spots": list(_returns(table, totals))}
            for slug, table in TABLES.items()
        ],
        "notice": Notice.objects.values_list("text", flat=True).first() or "",
        "max_notice_length": MAX_NOTICE_LENGTH,
        "log": LogEntry.objects.select_related("user").order_by("-pk")[:10],
    }


def _by_day(title: str, days: list[date], by_day: dict[date, Any], name: str) -> dict[str, Any]:
    values = [int(by_day[day][name]) if day in by_day else 0 for day in days]
    show = format_coins if name == "wagered" else "{:,}".format
    bars = [
        {"day": day, "shown": show(value), "x": Fraction(index, DAYS), "height": Fraction(value, max(*values, 1))}
        for index, (day, value) in enumerate(zip(days, values, strict=True))
    ]
    return {"title": title, "bars": bars, "today": show(values[-1]), "most": show(max(values))}


def _returns(table: Table, totals: QuerySet[DailyTotal]) -> Iterator[dict[str, Any]]:
    sums = totals.filter(table=table.slug).aggregate(
        **{
            f"{spot}_{name}": Sum(Cast(KT(f"spots__{spot}__{index}"), FloatField()))
            for spot in table.spots
            for index, name in enumerate(SpotTotal._fields)
        }
    )
    for spot, odds in table_odds(table).spots.items():
        staked, paid, squares, expected_net = (sums[f"{spot}_{name}"] for name in SpotTotal._fields)
        if not staked:
            continue
        # Someone who counts cards bets when the edge is low, so a whole shoe's return would make them look too lucky.
        expected = odds.rtp if expected_net is None else 1 + Fraction(expected_net / MICROCENTS / staked)
        # A stake of 100 cents is paid without rounding, so it gives the exact variance for each cent staked.
        variance = expectation_of(table, (Wager(spot, 100),), rebated=False).variance_cents / 100**2
        deviation = Fraction(sqrt(variance * squares) / staked)
        actual = Fraction(paid / staked)
        deviations = (actual - expected) / deviation
        yield {
            "spot": spot,
            "staked_cents": int(staked),
            "actual": actual,
            "expected": expected,
            "low": max(expected - 2 * deviation, Fraction(0)),
            "high": expected + 2 * deviation,
            "is_outside": abs(deviations) > 2,
            "x": (max(min(deviations, Fraction(_HALF_SCALE)), Fraction(-_HALF_SCALE)) + _HALF_SCALE)
            / (2 * _HALF_SCALE),
        }
