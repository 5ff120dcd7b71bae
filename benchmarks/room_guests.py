"""Making rooms and signed-in guests straight in a server's database. Thousands would take minutes through its pages."""

import json
from typing import NamedTuple

from benchmarks.room_seat import ROUND_SECONDS, Guest
from tests.support.programs import Server

_PROGRAM = """
import json
from django.conf import settings
from django.http import HttpRequest
from casino.baccarat.tables import DEFAULT_TABLE
from casino.rooms.hosting import open_room
from casino.settlement.new_players import set_up_player
from ganbate.accounts.context import sign_in_as
from ganbate.accounts.sessions import SessionStore
from ganbate.db.transactions import write_transaction

for _ in range({rooms}):
    with write_transaction():
        players, guests = [set_up_player() for _ in range({seats})], []
        for player in players:
            request = HttpRequest()
            request.session = SessionStore()
            sign_in_as(request, player)
            request.session.save()
            guests.append([str(player.public_id), settings.SESSION_COOKIE_NAME + "=" + request.session.session_key])
        room = open_room(player=players[0], table=DEFAULT_TABLE, betting_seconds={seconds}).room
    print(json.dumps([room.code, guests]))
"""


class MadeRoom(NamedTuple):
    code: str
    guests: list[Guest]


def make_rooms(site: Server, rooms: int, seats: int) -> list[MadeRoom]:
    made = site.run("shell", "-v0", "-c", _PROGRAM.format(rooms=rooms, seats=seats, seconds=ROUND_SECONDS))
    if made.returncode:
        raise RuntimeError(made.stderr)
    return [
        MadeRoom(code, [Guest(site.origin, *guest) for guest in guests])
        for code, guests in map(json.loads, made.stdout.splitlines())
    ]
