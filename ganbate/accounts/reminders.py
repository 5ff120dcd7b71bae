"""The reminder of time played and net result. It covers one stretch of play, which a long pause ends."""

from datetime import datetime, timedelta

from django.utils.translation import ngettext

from ganbate.accounts.models import Wallet
from ganbate.money import format_signed_coins

PAUSE_THAT_ENDS_PLAY = timedelta(minutes=30)


def is_playing(wallet: Wallet, now: datetime) -> bool:
    return wallet.last_deal_at is not None and now - wallet.last_deal_at < PAUSE_THAT_ENDS_PLAY


def visit_start(wallet: Wallet, now: datetime) -> datetime:
    """Return when the figures of the visit start: with this stretch of play, or at a later press of Reset."""
    started_at = wallet.sitting_started_at if wallet.sitting_started_at and is_playing(wallet, now) else now
    return max(started_at, wallet.visit_reset_at or started_at)


def record_play(wallet: Wallet, now: datetime, net_cents: int) -> list[str]:
    """Add deals to a locked wallet's stretch of play (its `sitting_*` fields), and return the fields to save."""
    if not is_playing(wallet, now):
        wallet.sitting_started_at, wallet.sitting_net_cents = now, 0
    wallet.sitting_net_cents += net_cents
    wallet.last_deal_at = now
    return ["sitting_started_at", "sitting_net_cents", "last_deal_at"]


def due_reminder(wallet: Wallet, now: datetime) -> str:
    """Return the reminder's text if one is due, or else "". It stays due until the player dismisses it."""
    started_at = wallet.sitting_started_at
    if not (wallet.reminder_minutes and started_at and is_playing(wallet, now)) or wallet.is_on_break:
        return ""
    if now < max(started_at, wallet.reminded_at or started_at) + timedelta(minutes=wallet.reminder_minutes):
        return ""
    minutes = (now - started_at) // timedelta(minutes=1)
    return ngettext(
        "You have been playing for %(count)s minute. Your net is %(net)s.",
        "You have been playing for %(count)s minutes. Your net is %(net)s.",
        minutes,
    ) % {"count": minutes, "net": format_signed_coins(wallet.sitting_net_cents)}
