"""A player's running totals, thinned so that a chart of any history reads a few dozen rows.

The newest point is always kept. An older one is kept if its count of deals is a multiple of the stride
at that count. The stride doubles as the history does, so every later stride finds its points there.
"""

from copy import copy

from casino.baccarat.tables import Table
from casino.baccarat.verdict import Verdict
from casino.models import LuckPoint
from ganbate.accounts.models import Player

_POINT_BITS = 7  # A chart has from 64 to 128 points.


def stride_at(deals: int) -> int:
    return 1 << max(0, deals.bit_length() - _POINT_BITS)


def is_kept(deals: int) -> bool:
    return deals % stride_at(deals) == 0


def newest_point(player: Player) -> LuckPoint:
    return player.luck_points.order_by("-deals").first() or LuckPoint(player=player)


def chart_points(player: Player) -> list[LuckPoint]:
    """Evenly spaced, from the first deals to the newest. Empty before the first deal."""
    newest = newest_point(player)
    stride = stride_at(newest.deals)
    older = player.luck_points.filter(deals__in=range(stride, newest.deals, stride)).order_by("deals")
    return [*older, newest] if newest.deals else []


class LuckTrail:
    """Extends a player's points, under their wallet's lock."""

    def __init__(self, player: Player) -> None:
        self._head = newest_point(player)
        self._unsaved = [] if self._head.deals and is_kept(self._head.deals) else [self._head]

    def add(self, table: Table, verdict: Verdict) -> None:
        if self._head.deals and is_kept(self._head.deals):
            self._head = copy(self._head)
            self._head.pk = None
            self._unsaved.append(self._head)
        self._head.add(table, verdict)

    def save(self) -> None:
        if self._unsaved[0].pk:
            self._unsaved.pop(0).save(force_update=True)
        LuckPoint.objects.bulk_create(self._unsaved)
