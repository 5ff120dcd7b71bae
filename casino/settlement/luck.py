"""The points of a player's luck chart, each of which holds their running totals after some number of deals.

A point for every deal would make a long history slow to chart. So only the newest point is kept, and those whose number
of deals is a multiple of the stride. The stride doubles whenever the history does, so the points that a longer history
needs are always among those already kept.
"""

from copy import copy

from django.db.models import F

from casino.baccarat.shoe import ShoeState
from casino.baccarat.table import Table
from casino.baccarat.verdict import Verdict
from casino.models import Deal, LuckPoint
from ganbate.accounts.models import Player
from ganbate.db import prepared
from ganbate.db.prepared import Prepared, Slot

_POINT_BITS = 7  # A chart has from 64 to 128 points.
_NEWEST = Prepared(LuckPoint.objects.filter(player=Slot("player")).order_by("-deals")[:1])
DEALS_AT_ONCE = 2000
_DEALS_AFTER = Prepared(Deal.objects.filter(player=Slot("player"), pk__gt=Slot("pk")).order_by("pk")[:DEALS_AT_ONCE])


def stride_at(deals: int) -> int:
    return 1 << max(0, deals.bit_length() - _POINT_BITS)


def is_kept(deals: int) -> bool:
    return deals % stride_at(deals) == 0


def newest_point(player: Player) -> LuckPoint:
    return _NEWEST.first(player=player.pk) or LuckPoint(player=player)


def charted_before(newest: LuckPoint) -> list[tuple[int, int, int, float]]:
    """Return the points before the newest, evenly spaced. They are tuples for speed, since a run redraws often."""
    earlier = LuckPoint.objects.filter(player=newest.player_id, deals__lt=newest.deals).order_by("deals")
    charted = earlier.alias(off_stride=F("deals") % stride_at(newest.deals)).filter(off_stride=0)
    return list(charted.values_list("deals", "net_cents", "expected_net_microcents", "variance"))


def deals_after(player: Player, deal_pk: int) -> list[Deal]:
    """Return the player's next deals after that one, oldest first, and no more than `DEALS_AT_ONCE`."""
    return _DEALS_AFTER.all(player=player.pk, pk=deal_pk)


class LuckTrail:
    """Adds deals to a player's luck points. The caller must hold the wallet's lock."""

    def __init__(self, player: Player) -> None:
        self._head = newest_point(player)
        self._unsaved = [] if self._head.deals and is_kept(self._head.deals) else [self._head]

    def add(self, table: Table, verdict: Verdict, shoe: ShoeState | None) -> None:
        if self._head.deals and is_kept(self._head.deals):
            self._head = copy(self._head)
            self._head.pk = None
            self._unsaved.append(self._head)
        self._head.add(table, verdict, shoe)

    def save(self) -> None:
        prepared.save(self._unsaved)
