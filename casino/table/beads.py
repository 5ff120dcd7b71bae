"""The beads that the roads are drawn from. The browser stores its own, and asks here for any that it missed."""

from collections.abc import Sequence
from typing import TypedDict
from uuid import UUID

from casino.baccarat.outcome import pairing_of
from casino.baccarat.table import Table
from casino.models import Deal, RoadsClearing, seed_pair_deals
from casino.models.deals import FROM_OWN_SHOE
from casino.settlement.shoes import next_shoe
from ganbate.accounts.models import Player
from ganbate.accounts.wallets import locked_wallet

MAX_BEADS = 360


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


def bead_of(table: Table, deal_id: UUID | int, winner: str, cards: Sequence[int]) -> Bead:
    return {
        "id": str(deal_id),
        "winner": winner,
        "player_pair": bool(pairing_of(cards[0], cards[2], table.perfect_by)),
        "banker_pair": bool(pairing_of(cards[1], cards[3], table.perfect_by)),
    }


def recent_beads(player: Player, table: Table, *, after: int = 0) -> FreshBeads:
    """Return a player's latest beads, oldest first, and none from before the roads were last cleared."""
    if shoe := next_shoe(player, table):
        return _beads_of_shoe(player, table, shoe.number)
    clearing = RoadsClearing.objects.filter(player=player, table=table.slug).first()
    whole = clearing is not None and clearing.last_deal_pk >= after
    after = max(after, clearing.last_deal_pk if clearing else 0)
    deals = seed_pair_deals(player).filter(table=table.slug, pk__gt=after).order_by("-pk")
    rows = list(deals.values_list("pk", "public_id", "winner", "cards")[:MAX_BEADS])
    beads = [bead_of(table, *row[1:]) for row in reversed(rows)]
    return {"beads": beads, "cursor": rows[0][0] if rows else after, "whole": whole}


def _beads_of_shoe(player: Player, table: Table, number: int) -> FreshBeads:
    """A shoe's roads cannot be cleared, and are short enough to send whole each time."""
    deals = player.deals.filter(FROM_OWN_SHOE, table=table.slug, shoe_number=number).order_by("shoe_hand")
    beads = [bead_of(table, *row) for row in deals.values_list("public_id", "winner", "cards")]
    return {"beads": beads, "cursor": 0, "whole": True}


def last_deal_at(player: Player, table: Table) -> Deal | None:
    return seed_pair_deals(player).filter(table=table.slug).order_by("-pk").first()


def clear_roads(*, player: Player, table: Table) -> None:
    with locked_wallet(player):
        if last := last_deal_at(player, table):
            RoadsClearing.objects.update_or_create(player=player, table=table.slug, defaults={"last_deal_pk": last.pk})
