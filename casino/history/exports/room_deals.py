"""Exporting a player's deals in rooms. Deals never change, so an export needs no open transaction."""

from collections.abc import Iterator
from uuid import UUID

from django.db.models import QuerySet

from casino.history.exports.formats import format_with_rosters
from casino.history.exports.snapshot import ROWS_PER_QUERY
from casino.models import Deal, room_deals
from casino.serializers import Record, serialize_deal
from ganbate.accounts.models import Player


def room_export_records(player: Player) -> Iterator[Record]:
    """Return the export's records. Which deals it holds is decided now, but they are read only as they are needed."""
    deals = room_deals().filter(player=player).order_by("pk")
    deals = deals.filter(pk__lte=deals.values_list("pk", flat=True).last() or 0)
    return _records(deals, format_with_rosters(deals))


def room_deals_by_id(deal_ids: list[UUID]) -> dict[UUID, Record]:
    """Serialize the deals with these ids that were played in rooms."""
    # A condition on `round` could make the database choose a slower index, so that test is made in Python.
    found = Deal.objects.filter(public_id__in=deal_ids).values_list("pk", "round")
    deals = Deal.objects.filter(pk__in=[pk for pk, round_pk in found if round_pk]).select_related("round__room")
    return {deal.public_id: _with_its_room(deal) for deal in deals}


def _with_its_room(deal: Deal) -> Record:
    """Serialize a deal. One from a running shoe names its room, so that a verifier can follow that room's shoe."""
    room = deal.round.room if deal.round else None
    return serialize_deal(deal) | ({"room": room and str(room.public_id)} if deal.shoe else {})


def _records(deals: QuerySet[Deal], version: int) -> Iterator[Record]:
    yield {"type": "room_export", "format": version}
    after = count = 0
    while page := list(deals.filter(pk__gt=after).select_related("round__room")[:ROWS_PER_QUERY]):
        yield from ({"type": "room_deal", **_with_its_room(deal)} for deal in page)
        after, count = page[-1].pk, count + len(page)
    yield {"type": "end", "scope": "rooms", "room_deals": count}
