"""Checking a player's wallet, ledger, daily totals and receipts against their deals."""

from collections.abc import Iterable, Iterator
from datetime import date
from heapq import merge
from itertools import groupby, islice
from math import isclose
from operator import itemgetter
from typing import Any

from django.db.models import Exists, F, OuterRef, Value

from casino.models import DailyTotal, Deal, LuckPoint, Receipt, RunningTotals, VisitPoint, seed_pair_deals
from casino.operations.audit.deals import ROWS_AT_A_TIME, Report
from casino.settlement.luck import is_kept
from casino.settlement.player_state import utc_day
from ganbate.accounts.models import LedgerEntry, Player

_TOTAL_KEYS = ("id", "player", "day", "table")


def check_daily_totals(player: Player, deals: Iterable[Deal], report: Report) -> None:
    """Rebuild the totals as settlement builds them, and compare every column that is not a key."""
    rebuilt: dict[tuple[date, str], DailyTotal] = {}
    for deal in deals:
        if (key := (utc_day(deal.created_at), deal.table)) not in rebuilt:
            rebuilt[key] = DailyTotal(table=deal.table)
        rebuilt[key].add(deal.verdict, deal.shoe)
    summed = [field.name for field in DailyTotal._meta.fields if field.name not in _TOTAL_KEYS]
    for total in player.daily_totals.order_by("day", "table").iterator(ROWS_AT_A_TIME):
        expected = rebuilt.pop((total.day, total.table), DailyTotal())
        for name in summed:
            if (stored := getattr(total, name)) != (right := getattr(expected, name)):
                report(f"daily total {total.pk} of {total.day}", f"{name} is {stored}, its deals give {right}")
    for day, table in rebuilt:
        report(f"daily total of {day} at {table}", "is missing")


def with_charts_checked(player: Player, deals: Iterable[Deal], report: Report) -> Iterator[Deal]:
    """Pass the deals through, while checking the stored points of the player's two charts against them."""
    deals = _with_points_checked("luck chart", player.luck_points.all(), LuckPoint(), deals, report)
    # The visit's points cover the player's latest deals, as many as the newest point has counted.
    if visit := list(player.visit_points.order_by("deals")):
        earlier = Deal.objects.filter(player=player).count() - visit[-1].deals
        yield from islice(deals, max(earlier, 0))
        deals = _with_points_checked("visit's chart", visit, VisitPoint(), deals, report)
    yield from deals


def _with_points_checked(
    chart: str, points: Iterable[RunningTotals], running: RunningTotals, deals: Iterable[Deal], report: Report
) -> Iterator[Deal]:
    stored = {point.deals: point for point in points}  # They are few: 64 for each doubling of deals.
    summed = [field.name for field in running._meta.fields if field.name not in ("id", "player", "since")]

    def matches_stored() -> bool:
        point = stored.pop(running.deals, None)
        return point is not None and all(isclose(getattr(point, n), getattr(running, n), rel_tol=1e-12) for n in summed)

    sound = True
    for deal in deals:
        running.add(deal.table_definition, deal.verdict, deal.shoe)
        sound = sound and (not is_kept(running.deals) or matches_stored())
        yield deal
    # The chart gets one finding at most, because one damaged deal would spoil every later point.
    if not (sound and (is_kept(running.deals) or matches_stored())) or stored:
        report(chart, "its points differ from the running totals of the deals")


def check_balance(player: Player, report: Report) -> None:
    total_cents = before_cents = 0
    entries = player.ledger.order_by("pk").values_list("pk", "amount_cents", "balance_cents")
    for pk, amount_cents, balance_cents in entries.iterator(ROWS_AT_A_TIME):
        total_cents += amount_cents
        # Accept a balance that agrees with either the sum or the entry before, so one damaged entry is one finding.
        if balance_cents not in (total_cents, before_cents + amount_cents):
            report(f"ledger entry {pk}", f"balance_cents is {balance_cents}, should be {before_cents + amount_cents}")
        elif balance_cents < 0:
            report(f"ledger entry {pk}", "balance_cents is below 0")
        before_cents = balance_cents
    if not hasattr(player, "wallet"):
        if entries.exists():
            report("wallet", "is missing")
    elif player.wallet.balance_cents != total_cents:
        report("wallet", f"balance_cents is {player.wallet.balance_cents}, its ledger gives {total_cents}")


def check_deal_entries(player: Player, report: Report) -> None:
    """Check that each deal has one ledger entry, for its net. Both are sorted by id and read side by side."""
    entries = player.ledger.filter(kind=LedgerEntry.Kind.DEAL)
    for pk in entries.filter(deal_id=None).values_list("pk", flat=True).iterator(ROWS_AT_A_TIME):
        report(f"ledger entry {pk}", "names no deal")
    net = F("payout_cents") - F("stake_cents")
    sides: list[Iterator[tuple[Any, ...]]] = [
        rows.iterator(ROWS_AT_A_TIME)
        for rows in (
            Deal.objects.filter(player=player)
            .order_by("public_id")
            .values_list("public_id", Value("deal"), net, "balance_cents"),
            entries.exclude(deal_id=None)
            .order_by("deal_id")
            .values_list("deal_id", Value("entry"), "amount_cents", "balance_cents"),
        )
    ]
    for deal_id, group in groupby(merge(*sides, key=itemgetter(0)), key=itemgetter(0)):
        deal, *booked = group
        if deal[1] != "deal":
            report(f"deal {deal_id}", "is in the ledger, but is not one of this player's deals")
        elif len(booked) != 1:
            report(f"deal {deal_id}", f"has {len(booked)} ledger entries, should have 1")
        elif deal[2:] != booked[0][2:]:
            report(f"deal {deal_id}", f"its net and balance_cents are {deal[2:]}, its ledger entry's {booked[0][2:]}")


def check_references(player: Player, report: Report) -> None:
    own_seed_pair = player.seed_pairs.filter(pk=OuterRef("pair"))
    strays = seed_pair_deals(player).filter(~Exists(own_seed_pair))
    for deal_id in strays.values_list("public_id", flat=True).iterator(ROWS_AT_A_TIME):
        report(f"deal {deal_id}", "is on no seed pair of this player")
    last_nonce = OuterRef("first_nonce") + OuterRef("deal_count") - 1
    settled = Deal.objects.filter(player=OuterRef("player"), pair=OuterRef("pair"), nonce=last_nonce)
    # A run that stopped before its first deal has a receipt too.
    receipts = Receipt.objects.filter(~Exists(settled), player=player, deal_count__gt=0)
    for pk in receipts.values_list("pk", flat=True).iterator(ROWS_AT_A_TIME):
        report(f"receipt {pk}", "names no deal of this player")
