"""The points of a player's two charts, of all their deals and of this visit. Each point holds running totals.

A point for every deal would make a long history slow to chart. So only the newest point is kept, and those whose number
of deals is a multiple of the stride. The stride doubles whenever the history does, so the points that a longer history
needs are always among those already kept.
"""

from datetime import datetime
from typing import Any

from django.db.models import BigIntegerField, F

from casino.baccarat.shoe import ShoeState
from casino.baccarat.table import Table
from casino.baccarat.verdict import Verdict
from casino.models import LuckPoint, RunningTotals, VisitPoint
from ganbate.accounts.models import Player, Wallet
from ganbate.accounts.reminders import visit_start
from ganbate.db import prepared
from ganbate.db.prepared import Prepared, Slot

# A point holds the number of deals so far, the net in cents, the expected net in microcents, and the variance.
ChartPoint = tuple[int, int, int, float]

_POINT_BITS = 7  # A chart has from 64 to 128 points.
NEWEST_POINT = Prepared(LuckPoint.objects.filter(player=Slot("player")).order_by("-deals")[:1])
NEWEST_VISIT_POINT = Prepared(VisitPoint.objects.filter(player=Slot("player")).order_by("-deals")[:1])
_CHARTED: dict[type[RunningTotals], Prepared[Any]] = {
    model: Prepared(
        model.objects.alias(off_stride=F("deals") % Slot("stride", BigIntegerField()))
        .filter(player=Slot("player"), deals__lt=Slot("deals"), off_stride=0)
        .order_by("deals")
        .values_list("deals", "net_cents", "expected_net_microcents", "variance")
    )
    for model in (LuckPoint, VisitPoint)
}


def stride_at(deals: int) -> int:
    return 1 << max(0, deals.bit_length() - _POINT_BITS)


def is_kept(deals: int) -> bool:
    return deals % stride_at(deals) == 0


def newest_point(player: Player) -> LuckPoint:
    return NEWEST_POINT.first(player=player.pk) or LuckPoint(player=player)


def newest_visit_point(wallet: Wallet, now: datetime) -> VisitPoint:
    """Return the totals of the present visit. They are zero if the last visit has ended or was reset."""
    newest, since = NEWEST_VISIT_POINT.first(player=wallet.player_id), visit_start(wallet, now)
    return newest if newest and newest.since == since else VisitPoint(player_id=wallet.player_id, since=since)


def charted_before(newest: LuckPoint | VisitPoint) -> list[ChartPoint]:
    """Return the points before the newest, evenly spaced. They are tuples for speed, since a run redraws often."""
    return _CHARTED[type(newest)].all(player=newest.player_id, deals=newest.deals, stride=stride_at(newest.deals))


class Trail:
    """Adds deals to one chart's points. The caller must hold the wallet's lock."""

    def __init__(self, newest: RunningTotals) -> None:
        self._head = newest
        self._unsaved = [] if newest.deals and is_kept(newest.deals) else [newest]

    def add(self, table: Table, verdict: Verdict, shoe: ShoeState | None) -> None:
        if self._head.deals and is_kept(self._head.deals):
            self._head = prepared.unsaved_copy(self._head)
            self._unsaved.append(self._head)
        self._head.add(table, verdict, shoe)

    def save(self) -> None:
        prepared.save(self._unsaved)


def trails_of(player: Player, wallet: Wallet, now: datetime) -> tuple[Trail, Trail]:
    """Return the trails that a deal made now adds to. If it begins a visit, the last visit's points are deleted."""
    visit = newest_visit_point(wallet, now)
    if not visit.deals:
        VisitPoint.objects.filter(player=player).delete()
    return Trail(newest_point(player)), Trail(visit)
