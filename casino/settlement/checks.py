"""What can stop a deal: a closed table, a break, too few Coins or a daily limit."""

from collections.abc import Sequence
from datetime import datetime

from django.utils import timezone
from django.utils.translation import gettext as _

from casino.baccarat.table import Table
from casino.models import ClosedTable, DailyTotal
from ganbate.accounts.models import Wallet
from ganbate.accounts.play_limits import DayLimits, check_may_play
from ganbate.db.prepared import Prepared, Slot
from ganbate.money import format_coins
from ganbate.refusals import ForbiddenError, RefusalError

CLOSING = Prepared(ClosedTable.objects.filter(table=Slot("table")))


def is_closed(table: Table) -> bool:
    return bool(CLOSING.all(table=table.slug))


def table_closed() -> ForbiddenError:
    return ForbiddenError("table_closed", _("This table is closed for now. Your Coins and history are safe."))


def why_barred(wallet: Wallet, table: Table) -> ForbiddenError | None:
    """Return why the player cannot play at this table now, whatever they stake, or None if they can."""
    try:
        check_may_play(wallet.player, wallet, timezone.now())
    except ForbiddenError as refusal:
        return refusal
    return table_closed() if is_closed(table) else None


def check_funds(stake_cents: int, balance_cents: int) -> None:
    if stake_cents > balance_cents:
        raise RefusalError(
            "insufficient_coins",
            _("Too few Coins: the stake is %(stake)s and you have %(balance)s.")
            % {"stake": format_coins(stake_cents), "balance": format_coins(balance_cents)},
        )


def day_limits(wallet: Wallet, now: datetime, totals_today: Sequence[DailyTotal]) -> DayLimits:
    staked_cents = sum(total.stake_cents for total in totals_today)
    returned_cents = sum(total.payout_cents for total in totals_today)
    return DayLimits(wallet, now, staked_cents=staked_cents, returned_cents=returned_cents)
