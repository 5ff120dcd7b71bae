"""Reading a room with its members, round and bets, either in a snapshot or under the room's lock."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from datetime import datetime
from time import perf_counter

from django.db.models import Model
from django.http import Http404
from django.utils import timezone
from django.utils.translation import gettext as _

from casino.models import Bet, Member, Room, Round, Tournament
from ganbate import metrics
from ganbate.accounts.models import Player
from ganbate.db import prepared
from ganbate.db.prepared import Prepared, Slot
from ganbate.db.transactions import read_snapshot, write_transaction
from ganbate.live import tell_group
from ganbate.refusals import ConflictError

SEATS = range(1, 21)

_ROOM = Prepared(Room.objects.filter(pk=Slot("room")))
_LOCKED_ROOM = Prepared(Room.objects.select_for_update().filter(pk=Slot("room")))
_MEMBERS = Prepared(Member.objects.filter(room=Slot("room"), player__deleted_at=None))
_NEWEST_ROUND = Prepared(Round.objects.filter(room=Slot("room")).order_by("-number")[:1])
_BETS = Prepared(Bet.objects.filter(round=Slot("round"), player__deleted_at=None).order_by("seat"))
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
        return _state_of(_ROOM.first(room=room_pk))


@contextmanager
def locked_room(room_pk: int) -> Iterator[RoomState]:
    """Lock a room for one transaction. Once it commits, the room's pages are told."""
    with write_transaction():
        began = perf_counter()
        try:
            room = _LOCKED_ROOM.first(room=room_pk)
        finally:
            metrics.time_lock_wait("room", began)
        state = _state_of(room)
        was_closed, open_round = state.room.closed_at, state.round
        yield state
        if was_closed:  # A closed room never changes, and marking it active would delay its deletion.
            return
        state.room.version += 1
        state.room.active_at = timezone.now()
        store(state.room, "version", "active_at")
        news = {"type": "room.changed", "can_wait": state.news_can_wait, "is_deal": open_round.dealt_at is not None}
        tell_group(group_of(room_pk), news)


def store(row: Model, *names: str) -> None:
    """Write a row, or only the named fields. Unlike `save`, this ignores a row that was deleted with its player."""
    if row.pk:
        prepared.update(row, *names)
    else:
        prepared.insert([row])


def bets_of(played: Round) -> list[Bet]:
    return _BETS.all(round=played.pk)


def has_spent(player: Player, share_hash: str) -> bool:
    return bool(_SPENT.all(player=player.pk, hash=share_hash))


def _state_of(room: Room | None) -> RoomState:
    if room is None:
        raise Http404
    newest = _NEWEST_ROUND.get(room=room.pk)
    tournament = _TOURNAMENT.get(room=room.pk, number=room.last_tournament) if room.last_tournament else None
    return RoomState(room, _MEMBERS.all(room=room.pk), newest, bets_of(newest), timezone.now(), tournament)
