"""Code for both pages of one deal: its player's own, and the public one."""

import json
from typing import Any
from uuid import UUID

from django.http import HttpRequest
from django.shortcuts import get_object_or_404

from casino.models import Deal, seed_pair_deals
from casino.serializers import serialize_deal
from casino.table import felt
from ganbate.accounts.context import signed_in_player

_CLAIMED = ("table", "server_seed_hash", "client_seed", "nonce", "player", "banker", "winner")
_CLAIMED_MONEY = ("wagers", "stake_cents", "rebated", "payout_cents")


def own_deal(request: HttpRequest, deal_id: UUID) -> Deal:
    return get_object_or_404(seed_pair_deals(signed_in_player(request)).select_related("pair"), public_id=deal_id)


def shown_to_anyone(deal: Deal) -> dict[str, Any]:
    """Return a deal's context without its id, time, balance or player, so that no template can give them away."""
    record = serialize_deal(deal)
    claim = {name: record[name] for name in (*_CLAIMED, *_CLAIMED_MONEY)}
    claim["server_seed"] = deal.seed_pair.revealed_seed
    return {
        **felt.showing_hands(deal.table_definition, deal.hands, deal.verdict, deal.shoe),
        "claim": claim,
        "claim_json": json.dumps(claim),
        "verify_url": deal.verify_url,
    }
