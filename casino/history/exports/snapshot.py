"""A player's seed pairs and deals as they stood at one moment.

A slow download must not keep a transaction open. Deals and retired seed pairs never change, so it is enough to read the
newest seed pair once, and export everything up to its nonce.
"""

from collections.abc import Iterator

from django.http import Http404

from casino.history.exports.formats import format_for
from casino.serializers import Record, serialize_deal, serialize_seed_pair
from fairness.models import SeedPair
from ganbate.accounts.models import Player
from ganbate.accounts.wallets import NoWalletError

ROWS_PER_QUERY = 100


def export_records(*, player: Player, server_seed_hash: str | None = None) -> Iterator[Record]:
    """Return the export's records. Which deals it holds is decided now, but they are read only as they are needed."""
    seed_pairs = player.seed_pairs.filter(server_seed_hash=server_seed_hash) if server_seed_hash else player.seed_pairs
    last = seed_pairs.order_by("pk").last()
    if last is None:
        raise Http404 if server_seed_hash else NoWalletError
    deals = player.deals.exclude(pair=last, nonce__gte=last.nonce)
    if server_seed_hash:
        return _records(iter([last]), "pair", format_for(deals.filter(pair=last)))
    return _records(_seed_pairs_up_to(last), "all", format_for(deals.filter(pair__lte=last.pk)))


def _records(seed_pairs: Iterator[SeedPair], scope: str, version: int) -> Iterator[Record]:
    seed_pair_count = deal_count = 0
    for seed_pair in seed_pairs:
        seed_pair_count += 1
        yield {"type": "seed_pair", "format": version, **serialize_seed_pair(seed_pair)}
        for first in range(0, seed_pair.nonce, ROWS_PER_QUERY):
            page = seed_pair.deals.filter(nonce__gte=first, nonce__lt=min(first + ROWS_PER_QUERY, seed_pair.nonce))
            for deal in page.order_by("nonce"):
                deal_count += 1
                yield {"type": "deal", **serialize_deal(deal)}
    yield {"type": "end", "scope": scope, "pairs": seed_pair_count, "deals": deal_count}


def _seed_pairs_up_to(last: SeedPair) -> Iterator[SeedPair]:
    earlier = SeedPair.objects.filter(player=last.player_id, pk__lt=last.pk).order_by("pk")
    after = 0
    while page := list(earlier.filter(pk__gt=after)[:ROWS_PER_QUERY]):
        yield from page
        after = page[-1].pk
    yield last
