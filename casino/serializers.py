"""Seed pairs, hands and deals as the JSON that programs read."""

from datetime import datetime
from typing import Any

from casino.baccarat.tableau import Hands
from casino.models import Deal, Round
from fairness.models import SeedPair

Record = dict[str, Any]


def serialize_time(moment: datetime | None) -> str | None:
    return moment.isoformat(timespec="milliseconds").replace("+00:00", "Z") if moment else None


def serialize_seed_pair(seed_pair: SeedPair) -> Record:
    return {
        "server_seed_hash": seed_pair.server_seed_hash,
        "next_server_seed_hash": seed_pair.next_server_seed_hash,
        "client_seed": seed_pair.client_seed,
        "nonce": seed_pair.nonce,
        "server_seed": seed_pair.revealed_seed or None,
    }


def serialize_hands(hands: Hands) -> Record:
    return {
        "player": {"cards": list(hands.player.cards), "points": hands.player.points},
        "banker": {"cards": list(hands.banker.cards), "points": hands.banker.points},
        "winner": hands.winner,
    }


def serialize_roster(played: Round) -> list[Record]:
    """List a round's roster. Its shares stay secret until it is dealt."""
    return [
        {"seat": each["seat"], "share_hash": each["share_hash"], "share": each["share"] if played.dealt_at else None}
        for each in played.roster
    ]


def serialize_deal(deal: Deal) -> Record:
    """Return a deal as JSON. A deal in a room also has its seat, its round's roster and the revealed server seed."""
    played = deal.round if deal.round_id else None
    seeds = played or deal.seed_pair
    record = {
        "id": str(deal.public_id),
        "table": deal.table,
        "created_at": serialize_time(deal.created_at),
        "server_seed_hash": seeds.server_seed_hash,
        "client_seed": seeds.client_seed,
        "nonce": deal.nonce,
        **serialize_hands(deal.hands),
        "wagers": [{"spot": spot, "stake_cents": stake, "payout_cents": paid} for spot, stake, paid in deal.wagers],
        "stake_cents": deal.stake_cents,
        "rebated": deal.rebated,
        "payout_cents": deal.payout_cents,
        "balance_cents": deal.balance_cents,
    }
    if deal.shoe:
        record["shoe"] = deal.shoe._asdict()
    if played:
        record |= {"seat": deal.seat, "roster": serialize_roster(played), "server_seed": played.server_seed}
    return record
