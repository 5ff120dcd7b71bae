"""What stops a player from playing: their own daily limits and breaks, and suspension."""

from dataclasses import dataclass
from datetime import UTC, datetime, timedelta
from enum import StrEnum

from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from ganbate.accounts.models import Player, Wallet
from ganbate.money import format_coins
from ganbate.refusals import ForbiddenError
from ganbate.web.local_time import describe_turnover, format_local_time

RAISE_DELAY = timedelta(hours=24)
# A self-exclusion is a break that ends on this date.
NEVER = datetime(9000, 1, 1, tzinfo=UTC)
_LIMIT_REFUSALS = {
    "wager_limit": gettext_noop("Your daily limit on wagers of %(limit)s Coins leaves room for a stake of %(room)s."),
    "loss_limit": gettext_noop("Your daily limit on loss of %(limit)s Coins leaves room for a stake of %(room)s."),
}


class LimitKind(StrEnum):
    WAGERS = "wagers"
    LOSS = "loss"


@dataclass(frozen=True, slots=True)
class Limit:
    """A daily limit, with any raise that is waiting. An amount of None means no limit."""

    cents: int | None = None
    raised_cents: int | None = None
    raised_at: datetime | None = None

    def changed_to(self, cents: int | None, now: datetime) -> "Limit":
        """Return the limit after a change.

        Lowering it takes effect at once. Raising or removing it waits for `RAISE_DELAY`, and asking for the same raise
        again does not restart the wait.
        """
        if self.cents is None or (cents is not None and cents <= self.cents):
            return Limit(cents)
        return self if self.raised_at and cents == self.raised_cents else Limit(self.cents, cents, now + RAISE_DELAY)


def limit_of(wallet: Wallet, kind: LimitKind, now: datetime) -> Limit:
    """Return the limit that applies now. A raise applies once its wait is over, with no write to the wallet."""
    cents, raised_cents, raised_text = wallet.limits.get(kind, (None, None, None))
    raised_at = datetime.fromisoformat(raised_text) if raised_text else None
    return Limit(raised_cents) if raised_at and raised_at <= now else Limit(cents, raised_cents, raised_at)


def store_limit(wallet: Wallet, kind: LimitKind, limit: Limit) -> None:
    wallet.limits[kind] = [limit.cents, limit.raised_cents, limit.raised_at and limit.raised_at.isoformat()]


def describe_break(until: datetime) -> str:
    if until >= NEVER:
        return _("You have excluded yourself from play for good.")
    return _("You are on a break until %(when)s.") % {"when": format_local_time(until)}


def check_not_suspended(player: Player) -> None:
    if player.is_suspended:
        raise ForbiddenError("suspended", _("The staff suspended this account."))


def check_may_play(player: Player, wallet: Wallet, now: datetime) -> None:
    check_not_suspended(player)
    if wallet.break_until and now < wallet.break_until:
        raise ForbiddenError("on_break", describe_break(wallet.break_until))


class DayLimits:
    """Checks stakes against a player's daily limits, counting the UTC day's play at every table."""

    def __init__(self, wallet: Wallet, now: datetime, *, staked_cents: int, returned_cents: int) -> None:
        self._wagers_cents = limit_of(wallet, LimitKind.WAGERS, now).cents
        self._loss_cents = limit_of(wallet, LimitKind.LOSS, now).cents
        self._staked_cents, self._returned_cents = staked_cents, returned_cents

    def left_cents(self) -> tuple[int | None, int | None]:
        """Return what the limits on wagers and on loss still leave, with None for no limit."""
        wagers, loss = self._wagers_cents, self._loss_cents
        lost_cents = self._staked_cents - self._returned_cents
        return None if wagers is None else wagers - self._staked_cents, None if loss is None else loss - lost_cents

    def check(self, stake_cents: int) -> None:
        """Refuse a stake that would pass a limit. The limit on loss counts the whole stake as lost."""
        for code, limit_cents, used_cents in (
            ("wager_limit", self._wagers_cents, self._staked_cents),
            ("loss_limit", self._loss_cents, self._staked_cents - self._returned_cents),
        ):
            if limit_cents is not None and used_cents + stake_cents > limit_cents:
                amounts = {"limit": format_coins(limit_cents), "room": format_coins(max(limit_cents - used_cents, 0))}
                renewal = _("The day starts again at midnight UTC.")
                raise ForbiddenError(
                    code, f"{_(_LIMIT_REFUSALS[code]) % amounts} {renewal} {describe_turnover()}".strip()
                )

    def add(self, stake_cents: int, payout_cents: int) -> None:
        self._staked_cents += stake_cents
        self._returned_cents += payout_cents
