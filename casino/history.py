"""Narrowing a player's deals without leaving the index that pages them."""

from bisect import bisect_left
from datetime import UTC, date, datetime, time

from django.db.models import QuerySet

from casino.models import Deal
from fairness.models import SeedPair


def of_pair(deals: QuerySet[Deal], pair: SeedPair) -> QuerySet[Deal]:
    """A pair's deals are an unbroken stretch of its player's."""
    ends = list(pair.deals.filter(nonce__in=[0, pair.nonce - 1]).values_list("pk", flat=True))
    return deals.filter(pk__range=(min(ends), max(ends))) if ends else deals.none()


def between_days(deals: QuerySet[Deal], first: date | None, last: date | None) -> QuerySet[Deal]:
    """One player's deals are in order of time, so a search of their keys does the work of another index."""
    newest_pk = deals.order_by("-pk").values_list("pk", flat=True).first() or 0
    times = deals.order_by("pk").values_list("created_at", flat=True)

    def first_key_after(moment: datetime, *, inclusive: bool) -> int:
        def is_after(pk: int) -> bool:
            made = times.filter(pk__gte=pk)[0]
            return made > moment or (inclusive and made == moment)

        return bisect_left(range(newest_pk + 1), True, key=is_after) if newest_pk else 0

    if first:
        deals = deals.filter(pk__gte=first_key_after(datetime.combine(first, time.min, UTC), inclusive=True))
    if last:
        deals = deals.filter(pk__lt=first_key_after(datetime.combine(last, time.max, UTC), inclusive=False))
    return deals
