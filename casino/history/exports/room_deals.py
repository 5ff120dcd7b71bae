"""A player's deals in rooms. They never change, so one read of the newest fixes all that an export will hold."""

from collections.abc import Iterable, Iterator
from uuid import UUID

from django.db.models import QuerySet

from casino.history.exports.snapshot import ROWS_PER_QUERY, export_records
from casino.models import Deal, room_deals
from casino.proof.verify.export_check import FORMAT
from casino.serializers import Record, serialize_deal
from ganbate.accounts.models import Player


def room_export_records(player: Player) -> Iterator[Record]:
    """Return the export's records. The snapshot is fixed now, and its rows are read as they are asked for."""
    return _records("room_export", [{"type": "end", "scope": "rooms"}], _snapshot(player))


def full_export_records(player: Player) -> Iterator[Record]:
    """Return the records of every seed pair, and then those of the deals in rooms."""
    return _records("full_export", export_records(player=player), _snapshot(player))


def room_deals_by_id(deal_ids: list[UUID]) -> dict[UUID, Record]:
    """Describe those of these deals that were played in rooms."""
    # The kind is told apart here, since a condition on the round could draw the query to a worse index.
    found = Deal.objects.filter(public_id__in=deal_ids).values_list("pk", "round")
    deals = Deal.objects.filter(pk__in=[pk for pk, round_pk in found if round_pk]).select_related("round")
    return {deal.public_id: serialize_deal(deal) for deal in deals}


def _snapshot(player: Player) -> QuerySet[Deal]:
    deals = room_deals().filter(player=player).order_by("pk")
    return deals.filter(pk__lte=deals.values_list("pk", flat=True).last() or 0)


def _records(kind: str, others: Iterable[Record], deals: QuerySet[Deal]) -> Iterator[Record]:
    """Put an opening line before the other records, and the deals in rooms before their closing line."""
    yield {"type": kind, "format": FORMAT}
    for record in others:
        if record["type"] == "end":
            yield from _deals_and_end(deals, record)
        else:
            yield record


def _deals_and_end(deals: QuerySet[Deal], end: Record) -> Iterator[Record]:
    after = count = 0
    while page := list(deals.filter(pk__gt=after).select_related("round")[:ROWS_PER_QUERY]):
        yield from ({"type": "room_deal", **serialize_deal(deal)} for deal in page)
        after, count = page[-1].pk, count + len(page)
    yield end | {"room_deals": count}
