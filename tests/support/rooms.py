"""Friends in a room, played through the services."""

import secrets
from datetime import timedelta

import pytest
from django.utils import timezone

from casino.baccarat.tables.single_deck import TABLE as SINGLE_DECK
from casino.models import Member, Round
from casino.rooms import betting, hosting, seats
from casino.rooms.rounds import current_state
from casino.rooms.state import read_state
from casino.settlement.new_players import set_up_player
from fairness.stream import commitment
from ganbate.refusals import RefusalError
from tests.support.play import wagers


class Friend:
    """A player in one room, who keeps their own shares."""

    def __init__(self, room, name, player=None):
        self.room, self.name, self.player = room, name, player or set_up_player()

    @property
    def _where(self):
        return {"player": self.player, "room_pk": self.room.pk}

    @property
    def member(self):
        return read_state(self.room.pk).member_of(self.player)

    def _number(self, number):
        return read_state(self.room.pk).round.number if number is None else number

    def sit(self):
        share = secrets.token_hex(32)
        seats.sit_down(**self._where, name=self.name, share_hash=commitment(share))
        self.share = share
        return self

    def leave(self):
        return seats.stand_up(**self._where)

    def bet(self, *, ready=False, number=None, **stakes_cents):
        return betting.place_wagers(
            **self._where, number=self._number(number), wagers=wagers(**stakes_cents), ready=ready
        )

    def send_share(self, number=None):
        following = secrets.token_hex(32)
        state = betting.send_share(
            **self._where, number=self._number(number), share=self.share, next_share_hash=commitment(following)
        )
        self.share = following
        return state


def room_of(*names, table=SINGLE_DECK, host=None):
    """Return a new room and its seated friends. The first is the host."""
    host = host or set_up_player()
    room = hosting.open_room(player=host, table=table).room
    return room, *(Friend(room, name, None if place else host).sit() for place, name in enumerate(names))


def fall_silent(player, seconds=10):
    Member.objects.filter(player=player).update(heard_at=timezone.now() - timedelta(seconds=seconds))


def wind_clock_down(room, seconds_ago=4):
    """Have the clock run out. By default, the wait for shares is over too."""
    Round.objects.filter(room=room, dealt_at=None).update(closes_at=timezone.now() - timedelta(seconds=seconds_ago))


def run_out_the_clock(room):
    """Deal the open round as its clock would, and return it."""
    wind_clock_down(room)
    return Round.objects.get(room=room, number=current_state(room.pk).round.number - 1)


def play_round(*friends, **stakes_cents):
    """Have every friend of a room place the same wagers and send their share. Return the dealt round."""
    for friend in friends:
        number = friend.bet(ready=True, **(stakes_cents or {"banker": 1000})).round.number
    for friend in friends:
        friend.send_share()
    return Round.objects.get(room=friends[0].room, number=number, dealt_at__isnull=False)


def refusal(move, *arguments, **named):
    """Return the status and code with which a move is refused."""
    with pytest.raises(RefusalError) as caught:
        move(*arguments, **named)
    return caught.value.status, caught.value.code
