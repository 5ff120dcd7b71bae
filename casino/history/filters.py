"""Narrowing a player's deals without leaving the index that pages them."""

from bisect import bisect_left
from dataclasses import dataclass
from datetime import UTC, date, datetime, time, timedelta, tzinfo

from django.db.models import F, Q, QuerySet, Sum
from django.shortcuts import get_object_or_404

from casino.models import Deal, room_deals, seed_pair_deals
from fairness.models import SeedPair
from ganbate.accounts.models import Player
from ganbate.db.transactions import read_snapshot

# This many deals on each side of a midnight are always looked at, in case a clock was set back.
MIN_REACH = 2_000
_DAY = timedelta(days=1)


@dataclass(frozen=True, slots=True)
class Wanted:
    """The filters of `/bets` and of the API, by the names in their queries. A blank one lets every deal through."""

    table: str | None = None
    where: str | None = None
    spot: str | None = None
    result: str | None = None
    shared: str | None = None
    pair: str | None = None
    since: date | None = None
    until: date | None = None
    zone: tzinfo | None = None


def wanted_deals(player: Player, wanted: Wanted) -> tuple[QuerySet[Deal], Q]:
    """Return the deals to page through, and the condition that no index serves, which paging takes as `matching`."""
    deals = Deal.objects.filter(player=player)
    if wanted.since or wanted.until:
        deals = between_local_days(deals, wanted.since, wanted.until, wanted.zone or UTC)
    if wanted.pair:
        deals = of_seed_pair(deals, get_object_or_404(player.seed_pairs, server_seed_hash=wanted.pair))
    if wanted.table:
        deals = deals.filter(table=wanted.table)
    if wanted.where == "room":
        deals = deals.filter(round__isnull=False)
    if wanted.shared:
        deals = deals.filter(pk__in=player.public_deals.values("deal"))
    matching = Q(result=wanted.result) if wanted.result else Q()
    if wanted.where == "alone":
        matching &= Q(round=None)
    if wanted.spot:
        # The JSON is searched as text, which both databases can do. The quotes match a spot's whole name.
        matching &= Q(wagers__icontains=f'"{wanted.spot}"')
    return deals, matching


def of_seed_pair(deals: QuerySet[Deal], seed_pair: SeedPair) -> QuerySet[Deal]:
    """Narrow a player's deals to one seed pair's, which are a stretch of them that only rooms' deals break."""
    ends = list(seed_pair.deals.filter(nonce__in=[0, seed_pair.nonce - 1]).values_list("pk", flat=True))
    return deals.filter(pk__range=(min(ends), max(ends)), round=None) if ends else deals.none()


def between_days(deals: QuerySet[Deal], first: date | None, last: date | None) -> QuerySet[Deal]:
    return between_local_days(deals, first, last, UTC)


def between_local_days(deals: QuerySet[Deal], first: date | None, last: date | None, zone: tzinfo) -> QuerySet[Deal]:
    """Narrow all of a player's deals by key, and by time only near the two midnights, as no index holds times."""
    with read_snapshot():
        if not (newest := deals.order_by("-pk").first()):
            return deals
        if first:
            start = _midnight(first, zone)
            low, high = _keys_spanning(start, newest.player, newest.pk)
            deals = deals.filter(Q(pk__gt=high) | Q(created_at__gte=start), pk__gte=low)
        if last and last < date.max:
            end = _midnight(last + _DAY, zone)
            low, high = _keys_spanning(end, newest.player, newest.pk)
            deals = deals.filter(Q(pk__lt=low) | Q(created_at__lt=end), pk__lte=high)
    return deals


def _midnight(day: date, zone: tzinfo) -> datetime:
    """Return a day's first moment, in UTC. The calendar's very ends are avoided, where an offset would overflow."""
    return datetime.combine(min(max(day, date.min + _DAY), date.max - _DAY), time.min, zone).astimezone(UTC)


def _keys_spanning(moment: datetime, player: Player, newest_pk: int) -> tuple[int, int]:
    """Return a key below which the player's deals all precede a moment, and one above which none does.

    The daily totals vouch only for midnights UTC, so any other moment takes in the whole UTC day that holds it.
    """
    midnight = datetime.combine(moment.date(), time.min, UTC)
    low, high = _keys_around(midnight, player, newest_pk)
    return low, high if moment == midnight else _keys_around(midnight + _DAY, player, newest_pk)[1]


def _keys_around(midnight: datetime, player: Player, newest_pk: int) -> tuple[int, int]:
    """Return a key below which the player's deals all precede a midnight, and one above which none does.

    Bisection finds one place where the day turns, but a clock that was set back makes several. So the stretch around
    that place grows until it accounts for as many earlier deals as the daily totals do.
    """
    deals = Deal.objects.filter(player=player).order_by("pk")
    times = deals.values_list("created_at", flat=True)
    turn = bisect_left(range(newest_pk), True, key=lambda pk: times.filter(pk__gte=pk)[0] >= midnight)
    totals = player.daily_totals.filter(day__lt=midnight.date())
    earlier = totals.aggregate(deals=Sum(F("wins") + F("pushes") + F("losses"), default=0))["deals"]
    reach = MIN_REACH
    while True:
        low, high = deals.filter(pk__lt=turn).reverse()[reach:].first(), deals.filter(pk__gte=turn)[reach:].first()
        keys = (low.pk if low else 0, high.pk if high else newest_pk)
        found = deals.filter(pk__range=keys, created_at__lt=midnight).count()
        if low:
            found += _count_before(low.pk, player)
        if found == earlier or not (low or high):
            return keys
        reach *= 4


def _count_before(pk: int, player: Player) -> int:
    """Count a player's deals below a key. Nonces have no gaps, so only those in rooms are counted one by one."""
    count = room_deals().filter(player=player, pk__lt=pk).count()
    if last := seed_pair_deals(player).filter(pk__lt=pk).order_by("pk").last():
        older_seed_pairs = player.seed_pairs.filter(pk__lt=last.pair_id)
        count += last.nonce + 1 + older_seed_pairs.aggregate(deals=Sum("nonce", default=0))["deals"]
    return count
