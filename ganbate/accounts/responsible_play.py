"""A player setting their own limits, breaks and reminder."""

from collections.abc import Mapping
from datetime import timedelta

from django.utils import timezone

from ganbate.accounts.changes import note_change
from ganbate.accounts.models import Change, Player
from ganbate.accounts.play_limits import NEVER, LimitKind, limit_of, store_limit
from ganbate.accounts.wallets import locked_wallet

BREAKS = {"day": timedelta(days=1), "week": timedelta(weeks=1), "month": timedelta(days=30)}
REMINDER_MINUTES = (10, 15, 30, 60, 120)


def set_limits(*, player: Player, cents_by_kind: Mapping[LimitKind, int | None]) -> None:
    with locked_wallet(player) as wallet:
        now = timezone.now()
        for kind, cents in cents_by_kind.items():
            store_limit(wallet, kind, limit_of(wallet, kind, now).changed_to(cents, now))
        wallet.save(update_fields=["limits"])
        note_change(player, Change.Subject.LIMITS)


def take_break(*, player: Player, length: timedelta | None) -> bool:
    """Start a break, which is permanent if `length` is None. Return False if a longer break is already running."""
    with locked_wallet(player) as wallet:
        until = timezone.now() + length if length else NEVER
        wallet.break_until = max(until, wallet.break_until or until)
        wallet.save(update_fields=["break_until"])
        return wallet.break_until == until


def set_reminder(*, player: Player, minutes: int) -> None:
    with locked_wallet(player) as wallet:
        wallet.reminder_minutes = minutes
        wallet.save(update_fields=["reminder_minutes"])
        note_change(player, Change.Subject.REMINDER)


def dismiss_reminder(*, player: Player) -> None:
    with locked_wallet(player) as wallet:
        wallet.reminded_at = timezone.now()
        wallet.save(update_fields=["reminded_at"])
