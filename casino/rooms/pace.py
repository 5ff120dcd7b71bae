"""One pace for a whole room: which screen sets it, who squeezes, and how long a round may take to show.

A screen has no sign-in, so it is given little power. It can only say how far it has got with a round, and the pages
wait for that until `Room.showing_until` at the latest. static/js/rooms/pace/ has the pages' side.
"""

from datetime import datetime, timedelta

from django.conf import settings
from django.db.models import Q
from django.utils import timezone

from casino.baccarat.spots import Spot
from casino.models import Room, RoundState
from casino.rooms.state import RoomState, group_of, locked_room, store
from casino.serializers import Record
from ganbate.db.transactions import write_transaction
from ganbate.live import tell_group

# A screen pings every two seconds.
SCREEN_GONE_AFTER = timedelta(seconds=8)
# The longest round, with a new shoe and six cards, takes a screen about 17 seconds. Each squeezed hand gets more. With
# the longest clock, the whole must stay within `LONGEST_WAIT`.
TIME_TO_SHOW = timedelta(seconds=22)
TIME_TO_SQUEEZE = timedelta(seconds=14)
SIDES = ("player", "banker")
LONGEST_SHOWING = TIME_TO_SHOW + len(SIDES) * TIME_TO_SQUEEZE
# The workers may be on different machines.
CLOCKS_DIFFER_BY = timedelta(seconds=5)
# Cues and peels name a step of the showing. There are three for each of nine beats at most.
MAX_STEP = 26


def leading_screen(state: RoomState) -> str:
    """Return the key of the screen that leads any others, or "" if no screen is in sight."""
    room = state.room
    is_in_touch = room.screen_heard_at and abs(state.read_at - room.screen_heard_at) < SCREEN_GONE_AFTER
    return room.screen_key if is_in_touch and not room.closed_at else ""


def follows_screen(room: Room) -> bool:
    """Say whether a screen may set the pace. On a public site a link can reach strangers, so the host must agree."""
    return not settings.PUBLIC_ORIGIN if room.follows_screen is None else room.follows_screen


def showing_until(state: RoomState) -> datetime | None:
    """Return the time limit of the round that a screen is showing, or None if none is."""
    until = state.room.showing_until
    # A limit that is too far ahead was set before the server's clock was put back.
    is_ahead = until and timedelta(0) < until - state.read_at <= LONGEST_SHOWING + CLOCKS_DIFFER_BY
    return until if is_ahead and leading_screen(state) else None


def next_lapse(state: RoomState) -> datetime | None:
    """Return when the pace will change by itself, because the screen falls silent or a round's time runs out."""
    if not (leading_screen(state) and state.room.screen_heard_at):
        return None
    gone_at = state.room.screen_heard_at + SCREEN_GONE_AFTER
    return min(gone_at, showing_until(state) or gone_at)


def serialize_pace(state: RoomState) -> Record:
    until = showing_until(state)
    showing = until and {
        "seconds_left": min(until - state.read_at, LONGEST_SHOWING).total_seconds(),
        "squeezers": state.room.squeezers,
    }
    return {"has_screen": bool(leading_screen(state)), "follows_screen": follows_screen(state.room), "showing": showing}


def hear_screen(room_pk: int, key: str) -> None:
    """Record that a screen is in sight. It takes the lead only if no other has it, so that two never fight."""
    now, room = timezone.now(), Room.objects.filter(pk=room_pk, closed_at=None)
    in_touch = Q(screen_heard_at__range=(now - SCREEN_GONE_AFTER, now + SCREEN_GONE_AFTER))
    with write_transaction():
        if room.filter(in_touch, screen_key=key).update(screen_heard_at=now):
            return
        if room.exclude(in_touch).update(screen_key=key, screen_heard_at=now, showing_until=None):
            tell_group(group_of(room_pk), {"type": "room.changed"})


def release_screen(room_pk: int, key: str) -> None:
    """Take the lead from a screen that has been hidden or closed."""
    own = Room.objects.filter(pk=room_pk, screen_key=key)
    if own.filter(showing_until__isnull=False).exists():
        with locked_room(room_pk) as state:
            end_showing(state)
    with write_transaction():
        if own.update(screen_key="", screen_heard_at=None):
            tell_group(group_of(room_pk), {"type": "room.changed"})


def welcome_hosts_screen(room_pk: int) -> None:
    """Follow a screen that the host has opened in their own browser, unless they have already chosen."""
    with write_transaction():
        if Room.objects.filter(pk=room_pk, follows_screen=None).update(follows_screen=True):
            tell_group(group_of(room_pk), {"type": "room.changed"})


def begin_showing(state: RoomState) -> None:
    """Have the pages wait for the screen, if there is one, to show the locked room's round that has just been dealt."""
    room = state.room
    if state.round.cards and leading_screen(state) and follows_screen(room):
        room.squeezers = {side: seat for side in SIDES if (seat := _squeezer(state, Spot(side)))}
        room.showing_until = state.read_at + TIME_TO_SHOW + len(room.squeezers) * TIME_TO_SQUEEZE
        store(room, "squeezers", "showing_until")
    elif room.showing_until:
        room.showing_until = None
        store(room, "showing_until")


def _squeezer(state: RoomState, spot: Spot) -> int | None:
    """Return the seat with the most on a side, of those that have a page in sight. Equal stakes take turns."""
    present = {member.seat for member in state.present}
    stakes = {
        bet.seat: cents
        for bet in state.bets
        if bet.seat in present and not (bet.dropped or bet.by_program) and (cents := dict(bet.wagers).get(spot))
    }
    biggest = sorted(seat for seat, cents in stakes.items() if cents == max(stakes.values()))
    return biggest[state.round.number % len(biggest)] if biggest else None


def finish_showing(room_pk: int, key: str, number: int) -> None:
    """Let the pages go on, because this screen has shown round `number`."""
    with locked_room(room_pk) as state:
        if state.room.screen_key == key and state.round.number == number + 1:
            end_showing(state)


def end_showing(state: RoomState) -> None:
    """Stop waiting for the screen. A clock that was started meanwhile had been set back, and now runs from here."""
    if not state.room.showing_until:
        return
    state.room.showing_until = None
    store(state.room, "showing_until")
    closes_at = timezone.now() + timedelta(seconds=state.room.betting_seconds)
    if state.round.state is RoundState.BETTING and state.round.closes_at and state.round.closes_at > closes_at:
        state.round.closes_at = closes_at
        store(state.round, "closes_at")
