"""The beads that the roads are drawn from. The browser stores its own, and asks here for any that it missed."""

from collections.abc import Sequence
from typing import TypedDict
from uuid import UUID

from django.db.models import Q, TextField
from django.db.models.functions import Cast

from casino.baccarat.cards import rank_of
from casino.baccarat.table import Table
from casino.models import Deal, RoadsClearing
from casino.models.deals import FROM_OWN_SHOE
from casino.settlement.shoes import next_shoe
from ganbate.accounts.models import Player
from ganbate.accounts.wallets import locked_wallet
from ganbate.db.prepared import Prepared, Slot

MAX_BEADS = 360

_AT_TABLE = Q(player=Slot("player"), table=Slot("table"))
_NEWEST_FIRST = Deal.objects.filter(_AT_TABLE, pair__isnull=False).order_by("-pk")
_LAST_DEAL = Prepared(_NEWEST_FIRST[:1])
_LATEST = Prepared(
    _NEWEST_FIRST.filter(pk__gt=Slot("after")).values_list("pk", Cast("public_id", TextField()), "winner", "cards")[
        :MAX_BEADS
    ]
)
_OF_SHOE = Prepared(
    Deal.objects.filter(_AT_TABLE, FROM_OWN_SHOE, shoe_number=Slot("number"))
    .order_by("shoe_hand")
    .values_list("public_id", "winner", "cards")
)
_CLEARING = Prepared(RoadsClearing.objects.filter(_AT_TABLE))


class Bead(TypedDict):
    id: str
    winner: str
    player_pair: bool
    banker_pair: bool


class FreshBeads(TypedDict):
    beads: list[Bead]
    cursor: int  # The browser sends this back as `after`, to get only newer beads.
    # This is true at a shoe table, or if the roads were cleared since `after`. The browser keeps only these beads.
    whole: bool


def bead_of(deal_id: UUID | int | str, winner: str, cards: Sequence[int]) -> Bead:
    return {
        "id": str(deal_id),
        "winner": winner,
        "player_pair": rank_of(cards[0]) == rank_of(cards[2]),
        "banker_pair": rank_of(cards[1]) == rank_of(cards[3]),
    }


def recent_beads(player: Player, table: Table, *, after: int = 0) -> FreshBeads:
    """Return a player's latest beads, oldest first, and none from before the roads were last cleared."""
    if shoe := next_shoe(player, table):
        return _beads_of_shoe(player, table, shoe.number)
    clearing = _CLEARING.first(player=player.pk, table=table.slug)
    whole = clearing is not None and clearing.last_deal_pk >= after
    after = max(after, clearing.last_deal_pk if clearing else 0)
    rows = _LATEST.all(player=player.pk, table=table.slug, after=after)
    beads = [bead_of(_written(deal_id), winner, cards) for _, deal_id, winner, cards in reversed(rows)]
    return {"beads": beads, "cursor": rows[0][0] if rows else after, "whole": whole}


def _written(stored_id: str) -> str:
    """Write an id as a `UUID` would, without the cost of making one. SQLite stores it without its dashes."""
    digits = stored_id.replace("-", "")
    return f"{digits[:8]}-{digits[8:12]}-{digits[12:16]}-{digits[16:20]}-{digits[20:]}"


def _beads_of_shoe(player: Player, table: Table, number: int) -> FreshBeads:
    """A shoe's roads cannot be cleared, and are short enough to send whole each time."""
    beads = [bead_of(*row) for row in _OF_SHOE.all(player=player.pk, table=table.slug, number=number)]
    return {"beads": beads, "cursor": 0, "whole": True}


def last_deal_at(player: Player, table: Table) -> Deal | None:
    return _LAST_DEAL.first(player=player.pk, table=table.slug)


def clear_roads(*, player: Player, table: Table) -> None:
    with locked_wallet(player):
        if last := last_deal_at(player, table):
            RoadsClearing.objects.update_or_create(player=player, table=table.slug, defaults={"last_deal_pk": last.pk})
