"""What a single deal reads under its wallet's lock. On PostgreSQL, one round trip fetches it all."""

from contextlib import AbstractContextManager

from django.utils import timezone

from casino.baccarat.table import Table
from casino.settlement.checks import CLOSING
from casino.settlement.luck import NEWEST_POINT, NEWEST_VISIT_POINT
from casino.settlement.player_state import DAY_TOTALS, utc_day
from casino.settlement.receipts import RECEIPT
from casino.settlement.shoes import LAST_HAND
from fairness.seed_pairs import ACTIVE_SEED_PAIR
from fairness.vault import SEEDS_TO_DEAL
from ganbate.accounts.models import Player, Wallet
from ganbate.accounts.wallets import locked_wallet
from ganbate.db.prepared import read_ahead

_AT_EVERY_TABLE = (RECEIPT, CLOSING, DAY_TOTALS, ACTIVE_SEED_PAIR, SEEDS_TO_DEAL, NEWEST_POINT, NEWEST_VISIT_POINT)


def locked_for_a_deal(player: Player, table: Table, request_key: str | None) -> AbstractContextManager[Wallet]:
    reads = (*_AT_EVERY_TABLE, LAST_HAND) if table.has_running_shoe else _AT_EVERY_TABLE
    today = utc_day(timezone.now())
    return locked_wallet(player, cause=request_key or "", reads=reads, table=table.slug, key=request_key, day=today)


def reads_of_a_seat(player: Player, table: Table, *, to_pay: bool) -> AbstractContextManager[None]:
    """Read what it takes to check a seat's wagers in a room, and with `to_pay` to pay them too."""
    reads = (CLOSING, DAY_TOTALS, NEWEST_POINT, NEWEST_VISIT_POINT) if to_pay else (CLOSING, DAY_TOTALS)
    return read_ahead(reads, player=player.pk, table=table.slug, day=utc_day(timezone.now()))
