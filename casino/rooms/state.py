"""Reading a room with its members, round and bets, either in a snapshot or under the room's lock."""

from collections.abc import Iterator
from contextlib import contextmanager, nullcontext
from dataclasses import dataclass
from datetime import datetime

from django.db.models import BigIntegerField, Model, Subquery
from django.http import Http404
from django.utils import timezone
from django.utils.translation import gettext as _

from casino.models import Bet, Deal, Member, Room, Round, Tournament, room_deals
from ganbate import metrics
from ganbate.accounts.models import Player, without_deleted
from ganbate.db import prepared
from ganbate.db.prepared import Prepared, Slot
from ganbate.db.transactions import read_snapshot, write_transaction
from ganbate.live import LOCAL, tell_group
from ganbate.refusals import ConflictError

SEATS = range(1, 21)

_ROOM = Prepared(Room.objects.filter(pk=Slot("room")))
_LOCKED_ROOM = Prepared(Room.objects.select_for_update().filter(pk=Slot("room")))
_ROOM_WITH_CODE = Prepared(Room.objects.filter(code=Slot("code")))
_MEMBER = Prepared(Member.objects.filter(room=Slot("room"), player=Slot("player")))
_MEMBERS = Prepared(without_deleted(Member.objects.filter(room=Slot("room"))))
_rounds = Round.objects.filter(room=Slot("room", BigIntegerField())).order_by("-number")
_ROUND = Prepared(_rounds.filter(number=Slot("number")))
_NEWEST_ROUND = Prepared(_rounds[:1])
_bets = without_deleted(Bet.objects.all()).order_by("seat")
_BETS = Prepared(_bets.filter(round=Slot("round")))
_NEWEST_BETS = Prepared(_bets.filter(round=Subquery(_rounds.values("pk")[:1])))
_DEALS = Prepared(without_deleted(room_deals().filter(round=Slot("round"))))
_TOURNAMENT = Prepared(Tournament.objects.filter(room=Slot("room"), number=Slot("number")))
_SPENT = Prepared(Bet.objects.filter(player=Slot("player"), spent_share_hash=Slot("hash")).values_list("pk")[:1])


@dataclass(slots=True)
class RoomState:
    room: Room
    members: list[Member]
    # This is the open round, or in a closed room the last one.
    round: Round
    bets: list[Bet]
    # Who is away is judged as of this moment.
    read_at: datetime
    # This is the room's latest tournament, which may have finished.
    tournament: Tournament | None = None
    # A move sets this if pages need not hear of it at once, so that several moves go in one push.
    news_can_wait: bool = False
    # A move sets this to when it began, if it makes all its changes in this object too. They are then pushed from here.
    move_began_at: datetime | None = None

    @property
    def playing(self) -> Tournament | None:
        """The tournament that the open round belongs to."""
        return self.tournament if self.tournament and not self.tournament.is_finished else None

    @property
    def seated(self) -> list[Member]:
        return sorted((member for member in self.members if member.seat), key=lambda member: member.seat or 0)

    @property
    def present(self) -> list[Member]:
        """The seats that are not away."""
        return [member for member in self.seated if not self.is_away(member)]

    @property
    def host(self) -> Member | None:
        """The acting host. The first seat stands in for a host who missed a round, or lost their seat or account."""
        own = next((member for member in self.members if member.is_host), None)
        if own and not own.unseated:
            return own
        return next((member for member in self.seated if not member.unseated), own)

    def is_away(self, member: Member) -> bool:
        return member.is_away(self.read_at)

    def member_of(self, player: Player | None) -> Member | None:
        key = player and player.pk
        return next((member for member in self.members if member.player_id == key), None)

    def bet_at(self, seat: int) -> Bet | None:
        return next((bet for bet in self.bets if bet.seat == seat), None)

    def check_open(self) -> None:
        if self.room.closed_at:
            raise ConflictError("room_closed", _("This room has been closed."))


def group_of(room_pk: int) -> str:
    return f"room.{room_pk}"


def read_state(room_pk: int) -> RoomState:
    with read_snapshot():
        return _state_of(room_pk, _ROOM)


@contextmanager
def locked_room(room_pk: int, *, stores_last: bool = False) -> Iterator[RoomState]:
    """Lock a room for one transaction. Once it commits, the room's pages are told.

    With `stores_last`, PostgreSQL gets every `store` in one round trip at the end, so the block cannot read one back.
    """
    with write_transaction(), prepared.one_round_trip() if stores_last else nullcontext():
        with metrics.timing_lock_wait("room"):
            state = _state_of(room_pk, _LOCKED_ROOM)
        was_closed, open_round = state.room.closed_at, state.round
        yield state
        if was_closed:  # A closed room never changes, and marking it active would delay its deletion.
            return
        state.room.version += 1
        state.room.active_at = timezone.now()
        store(state.room, "version", "active_at")
        news = {"type": "room.changed", "can_wait": state.news_can_wait, "is_deal": open_round.dealt_at is not None}
        tell_group(group_of(room_pk), news | {LOCAL: state if state.move_began_at else None})


def store(row: Model, *names: str) -> None:
    """Write a row, or only the named fields. Unlike `save`, this ignores a row that was deleted with its player."""
    if row.pk:
        prepared.update(row, *names)
    else:
        prepared.insert([row])


def room_with_code(code: str) -> Room | None:
    return _ROOM_WITH_CODE.first(code=code)


def read_member(room_pk: int, player: Player) -> Member | None:
    return _MEMBER.first(room=room_pk, player=player.pk)


def read_round(room_pk: int, number: int) -> Round:
    return _ROUND.get(room=room_pk, number=number)


def deals_of(played: Round) -> list[Deal]:
    return _DEALS.all(round=played.pk)


def bets_of(played: Round) -> list[Bet]:
    return _BETS.all(round=played.pk)


def has_spent(player: Player, share_hash: str) -> bool:
    return bool(_SPENT.all(player=player.pk, hash=share_hash))


def _state_of(room_pk: int, room_query: Prepared[Room]) -> RoomState:
    # The room comes first. If that waits for its lock, the other reads see what the last holder wrote.
    with prepared.read_ahead((room_query, _NEWEST_ROUND, _MEMBERS, _NEWEST_BETS), room=room_pk):
        if not (room := room_query.first(room=room_pk)):
            raise Http404
        newest = _NEWEST_ROUND.get(room=room_pk)
        members, bets = _MEMBERS.all(room=room_pk), _NEWEST_BETS.all(room=room_pk)
    tournament = _TOURNAMENT.get(room=room.pk, number=room.last_tournament) if room.last_tournament else None
    return RoomState(room, members, newest, bets, timezone.now(), tournament)
