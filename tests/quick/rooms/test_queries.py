"""What an eight-seat round costs in statements. On PostgreSQL, those that share a round trip count as one."""

import secrets
from datetime import timedelta

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from casino.rooms import audience, presence
from casino.rooms.state import read_state
from ganbate.accounts.tokens import create_token
from tests.support.rooms import play_round, room_of

pytestmark = pytest.mark.django_db
ON_POSTGRESQL = connection.vendor == "postgresql"


def statements_of(work):
    with CaptureQueriesContext(connection) as queries:
        work()
    return len([query for query in queries if "SAVEPOINT" not in query["sql"]])


@pytest.fixture
def friends(monkeypatch):
    """Eight seats that have played a round. However slow the machine, none goes away or has its time stored."""
    monkeypatch.setattr("casino.models.rooms.AWAY_AFTER", timedelta(hours=1))
    monkeypatch.setattr(presence, "REWRITE_AFTER", timedelta(hours=1))
    _, *friends = room_of(*"ABCDEFGH")
    play_round(*friends)
    return friends


def test_a_round_through_the_api(friends, client):
    tokens = {friend: create_token(player=friend.player, label="") for friend in friends}

    def post(friend, move, **body):
        url, headers = f"/api/rooms/{friend.room.code}/{move}", {"Authorization": f"Bearer {tokens[friend]}"}
        assert client.post(url, {"round": 1, **body}, "application/json", headers=headers).status_code == 200

    def play():
        for friend in friends:
            post(friend, "wagers", wagers=[{"spot": "banker", "stake_cents": 100}], ready=True)
        for friend in friends:
            post(friend, "share", share=friend.share, next_share_hash=secrets.token_hex(32))

    assert statements_of(play) == (160 if ON_POSTGRESQL else 317)
    assert read_state(friends[0].room.pk).round.number == 2


def test_a_push_reads_the_room_once_for_all_its_pages(friends):
    before, readers = read_state(friends[0].room.pk), [(friend.player, "en") for friend in friends]
    assert statements_of(lambda: audience.look_at_room(before, readers)) == (1 if ON_POSTGRESQL else 4)
    play_round(*friends)
    assert statements_of(lambda: audience.look_at_room(before, readers)) == (5 if ON_POSTGRESQL else 8)
