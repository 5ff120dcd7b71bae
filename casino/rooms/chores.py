"""Background work for rooms: dealing rounds that nobody is watching, and deleting unused rooms."""

from contextlib import suppress
from datetime import timedelta

from django.db.models import Exists, OuterRef, QuerySet
from django.http import Http404
from django.utils import timezone

from casino.models import Bet, Room, Round, room_deals
from casino.rooms.hosting import close_room
from casino.rooms.rounds import current_state
from ganbate.db.chores import BackgroundChore, chore_step, delete_in_steps

ROOMS_KEPT_DAYS = 30


def deal_overdue_rounds() -> None:
    overdue = Round.objects.filter(dealt_at=None, closes_at__lte=timezone.now())
    for room_pk in list(overdue.values_list("room", flat=True)):
        with suppress(Http404):
            current_state(room_pk)


def purge_old_rooms() -> int:
    """Delete the rooms that have long been unused, and return how many. A round is kept while a deal refers to it."""
    old = Room.objects.filter(active_at__lt=timezone.now() - timedelta(ROOMS_KEPT_DAYS))
    keys = list(old.values_list("pk", flat=True))
    for key in keys:
        _purge(old.filter(pk=key))
    return len(keys)


def purge_unclaimed_rounds() -> None:
    """Delete the rounds that no room or deal refers to any more."""
    delete_in_steps(Round.objects.filter(~Exists(room_deals().filter(round=OuterRef("pk"))), room=None))


def _purge(still_old: QuerySet[Room]) -> None:
    with chore_step():
        if not (room := still_old.select_for_update().first()):
            return
        close_room(room.pk)
        # Closing marks the room as active. Put the old time back, so that an interrupted purge is tried again.
        room.save(update_fields=["active_at"])
    delete_in_steps(Bet.objects.filter(round__room=room))
    with chore_step():
        still_old.delete()


def _tend_rooms() -> None:
    deal_overdue_rounds()
    if purge_old_rooms():
        purge_unclaimed_rounds()


background_tending = BackgroundChore(_tend_rooms)
