"""Noting who is in touch with a room, and so is not away.

These writes take no room's lock and leave its version and age alone, so an open page does not put off its purge.
"""

from collections.abc import Collection
from datetime import datetime, timedelta

from django.db.models import QuerySet
from django.utils import timezone

from casino.models import Member
from casino.rooms.state import group_of
from ganbate.accounts.models import Player
from ganbate.db.transactions import write_transaction
from ganbate.live import tell_group

# A program asks for its room every second, and only a request this long after the last write needs another.
REWRITE_AFTER = timedelta(seconds=2)


def note_request(*, player: Player, room_pk: int) -> None:
    """Keep a program's seat in touch, or bring it back."""
    now = timezone.now()
    if not (member := _seat(player, room_pk).first()):
        return
    if member.is_away(now):
        set_heard_at(player=player, room_pk=room_pk, heard_at=now)
    elif member.heard_at and now - member.heard_at >= REWRITE_AFTER:
        keep_in_touch([member.pk], now)


def set_heard_at(*, player: Player, room_pk: int, heard_at: datetime | None) -> None:
    """Bring a seat back, or with None send it away, and tell the room's pages."""
    with write_transaction():
        if _seat(player, room_pk).update(heard_at=heard_at):
            tell_group(group_of(room_pk), {"type": "room.changed"})


def keep_in_touch(member_pks: Collection[int], heard_at: datetime) -> None:
    """Note many seats at once, except any that has said meanwhile that it is away.

    A round that is being dealt locks several members, so waiting for one could deadlock. A locked row is passed over
    instead, and its next ping makes up for that.
    """
    with write_transaction():
        behind = Member.objects.filter(pk__in=member_pks, heard_at__lt=heard_at)
        unlocked = list(behind.select_for_update(skip_locked=True).values_list("pk", flat=True))
        Member.objects.filter(pk__in=unlocked).update(heard_at=heard_at)


def _seat(player: Player, room_pk: int) -> QuerySet[Member]:
    """Find a player's seat. One that was left out comes back only by sitting down, and so is not found."""
    return Member.objects.filter(room=room_pk, player=player, seat__isnull=False, unseated="")
