"""Settling one deal, for the table and the API alike, or several free hands."""

from collections.abc import Sequence
from dataclasses import dataclass
from time import perf_counter

from django.utils.translation import gettext as _

from casino.baccarat.table import Table
from casino.baccarat.wagers import Wager, check_wagers
from casino.models import Deal
from casino.settlement.batch import Batch
from casino.settlement.player_state import PlayerState, player_state_of
from casino.settlement.reads import locked_for_a_deal
from casino.settlement.receipts import KeyedRequest
from ganbate import metrics
from ganbate.accounts.models import Player
from ganbate.accounts.wallets import locked_wallet
from ganbate.db.prepared import one_round_trip
from ganbate.refusals import ConflictError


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
    with locked_for_a_deal(player, table, request_key) as wallet:
        if earlier := request.earlier_answer():
            (deal,), _ = earlier
            return Settlement(deal, player_state_of(player), replayed=True)
        batch = Batch(player, wallet, table, server_seed_hash)
        deal = batch.play(wagers)
        with one_round_trip():
            batch.write()
            request.keep(deal.seed_pair, 1)
        metrics.time_deal(began)
        return Settlement(deal, batch.player_state(), replayed=False)


def deal_free_hands(
    *, player: Player, table: Table, most: int, shoe_number: int, request_key: str, server_seed_hash: str
) -> tuple[list[Deal], PlayerState]:
    """Deal up to `most` hands with no stake, and stop at the end of the shoe.

    `shoe_number` is the shoe that the player saw. Without it, a stale tab could deal out the whole of the next one.
    """
    check_wagers(table, [])
    request = KeyedRequest(player, request_key, "free hands", table.slug, most, shoe_number, server_seed_hash)
    with locked_wallet(player, cause=request_key) as wallet:
        if earlier := request.earlier_answer():
            return earlier[0], player_state_of(player)
        batch = Batch(player, wallet, table, server_seed_hash)
        while len(batch.deals) < most and batch.shoe and batch.shoe.number == shoe_number:
            batch.play([])
        if not batch.deals:
            detail = _("Shoe %(number)s is not the one in play now, so nothing was dealt.") % {"number": shoe_number}
            raise ConflictError("stale_shoe", detail)
        batch.write()
        request.keep(batch.deals[0].seed_pair, len(batch.deals))
        return batch.deals, batch.player_state()
