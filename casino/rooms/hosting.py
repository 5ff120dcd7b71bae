"""Making and finding a room, and what its host can do."""

import secrets
from collections.abc import Iterator
from contextlib import contextmanager

from django.db.models import Exists, OuterRef, Q
from django.http import Http404
from django.utils import timezone
from django.utils.translation import gettext as _

from casino.baccarat.table import Table
from casino.models import Member, Room, Unseated
from casino.rooms import join_codes
from casino.rooms.pace import end_showing
from casino.rooms.rounds import current_state, end_round, open_round
from casino.rooms.seats import check_may_join_another_room, vacate
from casino.rooms.state import RoomState, locked_room, read_state, room_with_code, store
from casino.settlement.checks import why_barred
from ganbate.accounts import tombstones
from ganbate.accounts.models import Player
from ganbate.accounts.wallets import lock_wallet
from ganbate.db.transactions import write_transaction
from ganbate.refusals import ConflictError, ForbiddenError, RefusalError
from ganbate.text import pasted_code

BETTING_SECONDS = (15, 30, 60)
DEFAULT_BETTING_SECONDS = 30
OLD_CODES_KEPT = 10
# Codes have no letters that look alike, and no punctuation that a chat program would cut off or read as markup.
_CODE_LETTERS = "abcdefghjkmnpqrstuvwxyz23456789"
_CODE_LENGTH = 22  # That makes 109 random bits.


def new_code() -> str:
    return "".join(secrets.choice(_CODE_LETTERS) for _place in range(_CODE_LENGTH))


def open_room(*, player: Player, table: Table, betting_seconds: int = DEFAULT_BETTING_SECONDS) -> RoomState:
    """Make a room with the player as its host. They have no seat until they sit down."""
    if betting_seconds not in BETTING_SECONDS:
        raise RefusalError("invalid_clock", _("The time to bet is 15, 30 or 60 seconds."))
    with write_transaction():
        if refusal := why_barred(lock_wallet(player), table):
            raise refusal
        check_may_join_another_room(player)
        room = Room.objects.create(code=new_code(), table=table.slug, betting_seconds=betting_seconds)
        Member.objects.create(room=room, player=player, is_host=True)
        join_codes.give_code(room)
        open_round(room)
        return read_state(room.pk)


def find_room(code: str, player: Player | None) -> Room:
    """Return the room with this code. A replaced code still works for those who sat there when it was replaced."""
    code = pasted_code(code)
    if room := room_with_code(code):
        return room
    for member in player.memberships.exclude(old_codes=[]).select_related("room") if player else ():
        if code in member.old_codes:
            return member.room
    raise Http404


def memberships_of(player: Player) -> list[Member]:
    """Return the open rooms that a player sits in or hosts. Listing others could reveal a link that was replaced."""
    # Earlier releases unseated a player who missed a round. List their room too, unless its link has been replaced
    # since, which shows as other members having old codes while they have none.
    link_was_replaced = Exists(Member.objects.filter(room=OuterRef("room")).exclude(old_codes=[]))
    lost_seat_only = Q(unseated=Unseated.LEFT_OUT) & (~Q(old_codes=[]) | ~link_was_replaced)
    current = player.memberships.filter(Q(seat__isnull=False) | Q(is_host=True) | lost_seat_only, room__closed_at=None)
    return list(current.select_related("room").order_by("-room__active_at"))


def check_link(state: RoomState, code: str, player: Player | None) -> None:
    """Refuse a link that was replaced just after `find_room` accepted it, because `state` holds the new link."""
    code, member = pasted_code(code), state.member_of(player)
    if code != state.room.code and not (member and (member.seat or code in member.old_codes)):
        raise Http404


def state_behind(code: str, viewer: Player | None) -> RoomState:
    """Return the present state of the room that a link leads this viewer to."""
    state = current_state(find_room(code, viewer).pk)
    check_link(state, code, viewer)
    return state


def remove_seat(*, player: Player, room_pk: int, member_pk: int) -> None:
    """Remove a member for good. The host names the member and not the seat, which may change hands meanwhile."""
    with as_host(player, room_pk) as state:
        member = next((each for each in state.members if each.pk == member_pk), None)
        if member and member.player_id == player.pk:
            raise RefusalError("own_seat", _("To give up your own seat, leave it."))
        if member and member.is_host and member.seat:
            raise ForbiddenError("not_host", _("The host is away, and keeps their seat."))
        if member:
            vacate(state, member, Unseated.REMOVED)
            if member.is_host and (stand_in := state.member_of(player)):
                stand_in.is_host = True
                store(stand_in, "is_host")
            member.old_codes, member.is_host = [], False
            store(member, "old_codes", "is_host")
    current_state(room_pk)


def replace_link(*, player: Player, room_pk: int, code: str) -> None:
    """Replace the room's link if it is still `code`, so that a repeated request does not replace it twice."""
    with as_host(player, room_pk) as state:
        if code != state.room.code:
            raise ConflictError("link_replaced", _("The link has already been replaced."))
        renew_link(state)


def renew_link(state: RoomState) -> None:
    """Give a locked room a new link. The old one goes on working only for those seated and for the host."""
    tombstones.add([tombstones.of_link(state.room.code)])
    for member in state.members:
        stays = member.seat or member.is_host
        member.old_codes = [*member.old_codes, state.room.code][-OLD_CODES_KEPT:] if stays else []
        store(member, "old_codes")
    state.room.code = new_code()
    store(state.room, "code")
    # Whoever is to be kept out has seen the short code too, and it would lead them to the new link.
    if join_codes.shown_code(state.room):
        join_codes.give_code(state.room)


def set_joining(*, player: Player, room_pk: int, is_open: bool) -> RoomState:
    """Open or close joining by short code. A code that still works is kept, so it is safe to repeat."""
    with as_host(player, room_pk) as state:
        if not is_open:
            join_codes.withdraw_code(state.room)
        elif not join_codes.shown_code(state.room):
            join_codes.give_code(state.room)
    return state


def follow_screen(*, player: Player, room_pk: int, follows: bool) -> None:
    """Choose whether a screen sets the room's pace. If not, it only watches."""
    with as_host(player, room_pk) as state:
        state.room.follows_screen = follows
        store(state.room, "follows_screen")
        if not follows:
            end_showing(state)


def close_as_host(*, player: Player, room_pk: int) -> None:
    with as_host(player, room_pk) as state:
        _close(state)


def close_room(room_pk: int) -> None:
    """Close a room for good, unless it is closed already."""
    current_state(room_pk)
    with locked_room(room_pk) as state:
        if not state.room.closed_at:
            _close(state)


def _close(state: RoomState) -> None:
    """Close the room and drop its wagers. The round is still revealed, so that pages see that their shares counted."""
    state.room.closed_at = timezone.now()
    store(state.room, "closed_at")
    join_codes.withdraw_code(state.room)
    tombstones.add([tombstones.of_room(state.room.public_id)])
    end_round(state, drop_all_as="room_closed")


@contextmanager
def as_host(player: Player, room_pk: int) -> Iterator[RoomState]:
    current_state(room_pk)
    with locked_room(room_pk) as state:
        state.check_open()
        if not (state.host and state.host.player_id == player.pk):
            raise not_host()
        yield state


def not_host() -> ForbiddenError:
    return ForbiddenError("not_host", _("Only the room’s host can do that."))
