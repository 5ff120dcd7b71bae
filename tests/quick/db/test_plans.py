"""PostgreSQL must find a player by key even before it has statistics on them, as on a new site or after a restore."""

import pytest
from django.db import connection

from ganbate.accounts.models import ApiToken, Player
from ganbate.accounts.tokens import create_token, player_with_token
from tests.support.play import deal
from tests.support.rooms import play_round, room_of

CROWD = 2000
pytestmark = pytest.mark.skipif(connection.vendor != "postgresql", reason="It reads PostgreSQL's own counts.")


def players_read():
    with connection.cursor() as cursor:
        cursor.execute(
            "SELECT seq_tup_read + idx_tup_fetch FROM pg_stat_xact_user_tables WHERE relname = 'accounts_player'"
        )
        return cursor.fetchone()[0]


def test_playing_never_reads_every_player(guest, guest_client):
    token = create_token(player=guest, label="")
    room, *friends = room_of("Ana", "Ben")
    crowd = Player.objects.bulk_create(Player(username=f"p{each}", name_key=f"p{each}") for each in range(CROWD))
    ApiToken.objects.bulk_create(ApiToken(player=each, digest=each.username) for each in crowd)
    work = {
        "a token": lambda: player_with_token(token),
        "a deal": lambda: deal(guest),
        "a round": lambda: play_round(*friends),
        "the table": lambda: guest_client.get("/baccarat"),
        "the room": lambda: guest_client.get(f"/rooms/{room.code}"),
    }
    read = {}
    for name, do in work.items():
        before = players_read()
        assert do()
        read[name] = players_read() - before
    assert read["a token"] > 0
    assert {name: count for name, count in read.items() if count >= CROWD} == {}
