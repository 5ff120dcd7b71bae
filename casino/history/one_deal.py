"""Code for both pages of one deal: its player's own, and the public one."""

import json
from typing import Any
from uuid import UUID

from django.http import HttpRequest
from django.shortcuts import get_object_or_404

from casino.models import Deal, seed_pair_deals
from casino.models.deals import FROM_OWN_SHOE
from casino.serializers import serialize_deal
from casino.table import felt
from ganbate.accounts.context import signed_in_player

_CLAIMED = ("table", "server_seed_hash", "client_seed", "nonce", "player", "banker", "winner")
_CLAIMED_MONEY = ("wagers", "stake_cents", "rebated", "payout_cents")


def own_deal(request: HttpRequest, deal_id: UUID) -> Deal:
    return get_object_or_404(seed_pair_deals(signed_in_player(request)).select_related("pair"), public_id=deal_id)


def claim_of(deal: Deal) -> dict[str, Any]:
    """Return what a page says of a deal, for the browser to check. static/js/history/claim.js reads it."""
    record = serialize_deal(deal)
    claim = {name: record[name] for name in (*_CLAIMED, *_CLAIMED_MONEY, "shoe") if name in record}
    return claim | {"server_seed": deal.seed_pair.revealed_seed}


def _hand_before(deal: Deal) -> dict[str, Any] | None:
    """Describe the hand that left this deal's shoe. Its seeds and wagers are left out, since the page may be public."""
    hands = Deal.objects.filter(FROM_OWN_SHOE, player=deal.player_id, table=deal.table)
    earlier = hands.filter(shoe_number__lte=deal.shoe_number, pk__lt=deal.pk)
    before = earlier.order_by("shoe_number", "shoe_hand").last()
    if not before or not before.shoe:
        return None
    return {"shoe": before.shoe._asdict(), "cards": [*before.hands.player.cards, *before.hands.banker.cards]}


def shown_to_anyone(deal: Deal) -> dict[str, Any]:
    """Return a deal's context without its id, time, balance or player, so that no template can give them away."""
    claim = claim_of(deal) | ({"hand_before": _hand_before(deal)} if deal.shoe else {})
    return {
        **felt.showing_hands(deal.table_definition, deal.hands, deal.verdict, deal.shoe),
        "claim": claim,
        "claim_json": json.dumps(claim),
        "verify_url": deal.verify_url,
    }
