"""An export as an honest site would write it, made without a database."""

import random
import uuid
from collections.abc import Iterator
from datetime import UTC, datetime, timedelta
from typing import Any

from casino.baccarat.payouts import pay_wagers
from casino.baccarat.rebate import DAILY_ALLOWANCE_CENTS, qualifies_for_rebate
from casino.baccarat.spots import Spot
from casino.baccarat.tables import DEFAULT_TABLE
from casino.baccarat.verdict import Verdict
from casino.baccarat.wagers import Wager, total_stake_cents
from fairness.stream import commitment
from tests.support.cards import FRESH_TABLES, deal_hands

DEALS_PER_SEED_PAIR = 10_000
SIDE_SPOTS = [spot for spot in DEFAULT_TABLE.spots if spot not in (Spot.PLAYER, Spot.BANKER)]


def honest_export(deals: int, spots: int, deals_per_seed_pair: int = DEALS_PER_SEED_PAIR) -> Iterator[dict[str, Any]]:
    """The same every time: a deal a second on both tables, with stakes that use up each day's allowance."""
    chance = random.Random(0)
    start, used_cents = datetime(2026, 1, 1, tzinfo=UTC), dict[int, int]()
    firsts = range(0, deals, deals_per_seed_pair)
    next_seed = chance.randbytes(32).hex()
    for first in firsts:
        seed, next_seed, client_seed = next_seed, chance.randbytes(32).hex(), chance.randbytes(10).hex()
        count = min(deals_per_seed_pair, deals - first)
        seeds = {"server_seed_hash": commitment(seed), "client_seed": client_seed}
        revealed = {"next_server_seed_hash": commitment(next_seed), "nonce": count, "server_seed": seed}
        yield {"type": "seed_pair", "format": 1, **seeds, **revealed}
        for nonce in range(count):
            now, table = start + timedelta(seconds=first + nonce), chance.choice(list(FRESH_TABLES.values()))
            covered = [chance.choice([Spot.PLAYER, Spot.BANKER]), *chance.sample(SIDE_SPOTS, spots - 1)]
            wagers = [Wager(spot, chance.randrange(10_000)) for spot in covered]
            stake_cents, day = total_stake_cents(wagers), now.toordinal()
            if rebated := qualifies_for_rebate(stake_cents, DAILY_ALLOWANCE_CENTS - used_cents.get(day, 0)):
                used_cents[day] = used_cents.get(day, 0) + stake_cents
            hands = deal_hands(table, seed, client_seed, nonce)
            verdict = Verdict(hands.winner, pay_wagers(table, hands, wagers), rebated)
            yield {
                "type": "deal",
                "id": str(uuid.UUID(int=chance.getrandbits(128))),
                "table": table.slug,
                "created_at": f"{now:%Y-%m-%dT%H:%M:%S}.000Z",
                **seeds,
                "nonce": nonce,
                "player": {"cards": list(hands.player.cards), "points": hands.player.points},
                "banker": {"cards": list(hands.banker.cards), "points": hands.banker.points},
                "winner": verdict.winner,
                "wagers": [wager._asdict() for wager in verdict.wagers],
                "stake_cents": stake_cents,
                "rebated": rebated,
                "payout_cents": verdict.payout_cents,
                "balance_cents": 10_000_00 + verdict.net_cents,
            }
    yield {"type": "end", "scope": "all", "pairs": len(firsts), "deals": deals}
