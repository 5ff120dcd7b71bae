"""Settling one deal, for the table and the API alike."""

from collections.abc import Sequence
from dataclasses import dataclass
from time import perf_counter

from casino.baccarat.table import Table
from casino.baccarat.wagers import Wager, check_wagers
from casino.models import Deal
from casino.settlement.batch import Batch
from casino.settlement.player_state import PlayerState, player_state_of
from casino.settlement.receipts import KeyedRequest
from ganbate import metrics
from ganbate.accounts.models import Player
from ganbate.accounts.wallets import locked_wallet


@dataclass(frozen=True, slots=True)
class Settlement:
    deal: Deal
    # This is the player's state now. If the request was a repeat, they may have played on since the deal.
    player_state: PlayerState
    replayed: bool


def settle_deal(
    *,
    player: Player,
    table: Table,
    wagers: Sequence[Wager],
    request_key: str | None = None,
    server_seed_hash: str | None = None,
) -> Settlement:
    """Settle one deal, or raise RefusalError having changed nothing.

    A `request_key` seen before answers with its first deal. `server_seed_hash` is the commitment that
    the player saw; the deal is refused if another is active.
    """
    began = perf_counter()
    check_wagers(table, wagers)
    request = KeyedRequest(player, request_key, "deal", table.slug, wagers, server_seed_hash)
    with locked_wallet(player, cause=request_key or "") as wallet:
        if earlier := request.earlier_answer():
            (deal,), _ = earlier
            return Settlement(deal, player_state_of(player), replayed=True)
        batch = Batch(player, wallet, table, server_seed_hash)
        deal = batch.play(wagers)
        batch.write()
        request.keep(deal.seed_pair, 1)
        metrics.time_deal(began)
        return Settlement(deal, batch.player_state(), replayed=False)
