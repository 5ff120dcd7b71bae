"""The figures of a visit: the player's present stretch of play, or the part of it since they pressed Reset."""

from django.utils import timezone

from casino.settlement.luck import newest_visit_point
from casino.table.luck_chart import LuckChart, chart_of
from ganbate.accounts.models import Player, Wallet
from ganbate.accounts.wallets import locked_wallet


def visit_of(wallet: Wallet) -> LuckChart:
    return chart_of(newest_visit_point(wallet, timezone.now()))


def reset_visit(*, player: Player) -> LuckChart:
    """Start the visit's figures from zero, and return them. The reminder and the play limits are not reset."""
    with locked_wallet(player) as wallet:
        wallet.visit_reset_at = timezone.now()
        wallet.save(update_fields=["visit_reset_at"])
        return visit_of(wallet)
