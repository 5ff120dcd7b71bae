"""The figures of a visit: the player's present stretch of play, or the part of it since they pressed Reset.

They are worked out from the stored deals, so every tab and device gets the same. The cache only saves reading the same
deals again.
"""

from dataclasses import dataclass, field
from datetime import datetime

from django.core.cache import cache
from django.utils import timezone

from casino.baccarat.verdict import Result
from casino.models import Deal, LuckPoint
from casino.settlement.luck import DEALS_AT_ONCE, deals_after, stride_at
from casino.table.luck_chart import ChartPoint, LuckChart, chart_of, chart_point
from ganbate.accounts.models import Player, Wallet
from ganbate.accounts.reminders import PAUSE_THAT_ENDS_PLAY, is_playing
from ganbate.accounts.wallets import locked_wallet


@dataclass(slots=True)
class Visit:
    last_deal_pk: int = 0
    is_behind: bool = False  # One answer reads a limited number of deals. If more remain, the page asks again.
    totals: LuckPoint = field(default_factory=LuckPoint)
    points: list[ChartPoint] = field(default_factory=list)
    # At most one of these two streaks is above 0. A push ends neither.
    wins_in_a_row: int = 0
    losses_in_a_row: int = 0
    most_wins_in_a_row: int = 0
    most_losses_in_a_row: int = 0

    @property
    def chart(self) -> LuckChart:
        return chart_of(self.totals, self.points)

    def add(self, deal: Deal) -> None:
        if self.totals.deals:
            self.points.append(chart_point(self.totals))
        self.last_deal_pk = deal.pk
        self.totals.add(deal.table_definition, deal.verdict, deal.shoe)
        if deal.result == Result.WIN:
            self.wins_in_a_row, self.losses_in_a_row = self.wins_in_a_row + 1, 0
        elif deal.result == Result.LOSS:
            self.wins_in_a_row, self.losses_in_a_row = 0, self.losses_in_a_row + 1
        self.most_wins_in_a_row = max(self.most_wins_in_a_row, self.wins_in_a_row)
        self.most_losses_in_a_row = max(self.most_losses_in_a_row, self.losses_in_a_row)

    def thin_points(self) -> None:
        stride = stride_at(self.totals.deals)
        self.points = [point for point in self.points if point[0] % stride == 0]


def visit_of(player: Player, wallet: Wallet) -> Visit:
    if not (wallet.sitting_started_at and is_playing(wallet, timezone.now())):
        return Visit()
    since = max(wallet.sitting_started_at, wallet.visit_reset_at or wallet.sitting_started_at)
    key = f"visit:{player.public_id}:{since.isoformat()}"
    visit: Visit = cache.get(key) or Visit(last_deal_pk=_last_deal_before(player, since))
    deals = deals_after(player, visit.last_deal_pk)
    for deal in deals:
        visit.add(deal)
    visit.thin_points()
    visit.is_behind = len(deals) == DEALS_AT_ONCE
    cache.set(key, visit, PAUSE_THAT_ENDS_PLAY.total_seconds())
    return visit


def _last_deal_before(player: Player, moment: datetime) -> int:
    # With `filter`, SQLite would pick the index of times and sort the whole history. `exclude` reads from the newest.
    earlier = player.deals.exclude(created_at__gte=moment)
    return earlier.order_by("-pk").values_list("pk", flat=True).first() or 0


def reset_visit(*, player: Player) -> None:
    """Start the visit's figures from zero. The reminder and the play limits are not reset."""
    with locked_wallet(player) as wallet:
        wallet.visit_reset_at = timezone.now()
        wallet.save(update_fields=["visit_reset_at"])
