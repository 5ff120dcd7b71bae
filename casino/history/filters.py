"""The filters on a player's history, written so that each page is read through an index."""

from dataclasses import dataclass
from datetime import UTC, date, datetime, time, timedelta, tzinfo

from django.db.models import Count, Max, Min, Q, QuerySet
from django.shortcuts import get_object_or_404

from casino.baccarat.verdict import Result
from casino.models import Deal
from fairness.models import SeedPair
from ganbate.accounts.models import Player

_DAY = timedelta(days=1)
_FREE_HAND = Q(stake_cents=0, wagers=[])


@dataclass(frozen=True, slots=True)
class Wanted:
    """The filters of `/bets` and the API, named as in their addresses. `shared` means public, and blank means any."""

    table: str | None = None
    where: str | None = None
    spot: str | None = None
    result: str | None = None
    stake: str | None = None
    shared: str | None = None
    pair: str | None = None
    since: date | None = None
    until: date | None = None
    zone: tzinfo | None = None


def wanted_deals(player: Player, wanted: Wanted) -> tuple[QuerySet[Deal], Q]:
    """Return the deals that pass the indexed filters, and a condition for the rest, to give paging as `matching`."""
    deals = Deal.objects.filter(player=player)
    if wanted.since or wanted.until:
        deals = between_days(deals, wanted.since, wanted.until, wanted.zone or UTC)
    if wanted.pair:
        deals = of_seed_pair(deals, get_object_or_404(player.seed_pairs, server_seed_hash=wanted.pair))
    if wanted.table:
        deals = deals.filter(table=wanted.table)
    if wanted.where == "room":
        deals = deals.filter(round__isnull=False)
    if wanted.shared:
        deals = deals.filter(pk__in=player.public_deals.values("deal"))
    matching = Q(result=wanted.result) if wanted.result else Q()
    if wanted.result == Result.PUSH:
        matching &= ~_FREE_HAND  # It is stored as a push, but nothing was bet.
    if wanted.stake:
        matching &= _FREE_HAND if wanted.stake == "free" else Q(stake_cents__gt=0)
    if wanted.where == "alone":
        matching &= Q(round=None)
    if wanted.spot:
        # SQLite cannot search inside a JSON list, so search its text. The quotes keep "player" from matching
        # "player_pair".
        matching &= Q(wagers__icontains=f'"{wanted.spot}"')
    return deals, matching


def of_seed_pair(deals: QuerySet[Deal], seed_pair: SeedPair) -> QuerySet[Deal]:
    """Narrow a player's deals to one seed pair's: all from its first deal to its last, except those in rooms."""
    ends = list(seed_pair.deals.filter(nonce__in=[0, seed_pair.nonce - 1]).values_list("pk", flat=True))
    return deals.filter(pk__range=(min(ends), max(ends)), round=None) if ends else deals.none()


def between_days(deals: QuerySet[Deal], first: date | None, last: date | None, zone: tzinfo) -> QuerySet[Deal]:
    """Narrow a player's deals to those from the first day to the last, both included."""
    if first:
        deals = deals.filter(created_at__gte=_midnight(first, zone))
    if last and last < date.max:
        deals = deals.filter(created_at__lt=_midnight(last + _DAY, zone))
    # Pages are ordered by key, so without a range of keys each page would sort all the deals of these days.
    # The count makes PostgreSQL use the index of times, where it might otherwise search the history from each end.
    keys = deals.aggregate(low=Min("pk"), high=Max("pk"), count=Count("pk"))
    return deals.filter(pk__range=(keys["low"], keys["high"])) if keys["count"] else deals.none()


def _midnight(day: date, zone: tzinfo) -> datetime:
    """Return a day's first moment in UTC. That would overflow on the calendar's first or last day, so avoid those."""
    return datetime.combine(min(max(day, date.min + _DAY), date.max - _DAY), time.min, zone).astimezone(UTC)
