"""A step is several deals in one answer, of which only the last is shown. Instant runs and free hands come in steps."""

from collections.abc import Sequence
from typing import Any

from casino.models import Deal
from casino.table.beads import bead_of


def listed_deals(deals: Sequence[Deal]) -> dict[str, Any]:
    return {
        "unshown": [_for_the_witness(deal) for deal in deals[:-1]],
        "balances": [deal.balance_cents for deal in deals],
        "beads": [bead_of(deal.public_id, deal.winner, deal.cards) for deal in deals],
    }


def _for_the_witness(deal: Deal) -> dict[str, Any]:
    """Describe a deal that a step skips past, in the form that static/js/proof/witness/notebook.js stores."""
    staked = [wager for wager in deal.verdict.wagers if wager.stake_cents]
    return {
        "nonce": deal.nonce,
        "table": deal.table,
        "paid": {spot: [stake_cents, payout_cents] for spot, stake_cents, payout_cents in staked},
        "hands": [deal.hands.player.cards, deal.hands.banker.cards],
        "winner": deal.winner,
        "rebated": deal.rebated,
        "net": deal.verdict.net_cents,
        **({"shoe": deal.shoe._asdict()} if deal.shoe else {}),
    }
