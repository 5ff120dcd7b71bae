"""Recording when each seat was last heard from, which decides who is away.

These writes do not lock the room or mark it as active, so a page left open does not keep an unused room alive.
"""

from collections.abc import Collection
from datetime import datetime, timedelta

from django.db.models import QuerySet
from django.utils import timezone

from casino.models import Member
from casino.rooms.state import group_of, read_member
from ganbate.accounts.models import Player
from ganbate.db.transactions import write_transaction
from ganbate.live import tell_group

# An API client polls every second. To save writes, its time is stored only this often.
REWRITE_AFTER = timedelta(seconds=2)


def note_request(*, player: Player, room_pk: int) -> None:
    """Count an API request as a sign that the player's seat is not away."""
    now, member = timezone.now(), read_member(room_pk, player)
    if not (member and member.seat) or member.unseated:
        return
    if member.is_away(now):
        set_heard_at(player=player, room_pk=room_pk, heard_at=now)
    elif member.heard_at and now - member.heard_at >= REWRITE_AFTER:
        keep_in_touch([member.pk], now)


def set_heard_at(*, player: Player, room_pk: int, heard_at: datetime | None) -> None:
    """Mark a seat as present, or as away if `heard_at` is None, and tell the room's pages."""
    with write_transaction():
        if _seat(player, room_pk).update(heard_at=heard_at):
            tell_group(group_of(room_pk), {"type": "room.changed"})


def keep_in_touch(member_pks: Collection[int], heard_at: datetime) -> None:
    """Record that these seats were heard from, except any that has since said that it is away.

    Dealing a round locks several members, so waiting for a locked row could deadlock. Such a row is skipped, and its
    next ping updates it.
    """
    with write_transaction():
        behind = Member.objects.filter(pk__in=member_pks, heard_at__lt=heard_at)
        unlocked = list(behind.select_for_update(skip_locked=True).values_list("pk", flat=True))
        Member.objects.filter(pk__in=unlocked).update(heard_at=heard_at)


def _seat(player: Player, room_pk: int) -> QuerySet[Member]:
    """Find a player's seat, unless it was left out of a round. That player must sit down again to come back."""
    return Member.objects.filter(room=room_pk, player=player, seat__isnull=False, unseated="")
