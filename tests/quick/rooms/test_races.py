"""What can happen to a room between two steps of one request."""

from concurrent.futures import ThreadPoolExecutor

import pytest
from django.conf import settings
from django.db import connection, connections, transaction
from django.utils import timezone

from casino.models import Member
from casino.rooms import hosting, presence, seats
from fairness.stream import commitment
from ganbate.accounts.tokens import create_token
from tests.support.accounts import delete_player
from tests.support.programs import eventually
from tests.support.rooms import Friend, refusal, room_of

pytestmark = pytest.mark.django_db


def somebody_waits_for_a_lock():
    with connection.cursor() as cursor:
        cursor.execute("SELECT 1 FROM pg_locks WHERE NOT granted")
        return cursor.fetchall()


@pytest.mark.skipif(not settings.ON_POSTGRESQL, reason="SQLite has one writer at a time.")
@pytest.mark.django_db(transaction=True)
def test_a_seat_is_removed_while_its_player_is_being_deleted(monkeypatch):
    room, ana, ben = room_of("Ana", "Ben")
    ben.bet(banker=100)
    unseat, deletions = seats.unseat, []

    def delete_ben():
        try:
            delete_player(player=ben.player)
        finally:
            connections.close_all()

    def delete_and_unseat(*arguments):
        deletions.append(pool.submit(delete_ben))
        eventually(somebody_waits_for_a_lock)
        unseat(*arguments)

    monkeypatch.setattr(seats, "unseat", delete_and_unseat)
    with ThreadPoolExecutor(1) as pool:
        hosting.remove_seat(player=ana.player, room_pk=room.pk, member_pk=ben.member.pk)
    deletions[0].result()
    assert [member.name for member in Member.objects.all()] == ["Ana"]


@pytest.mark.skipif(not settings.ON_POSTGRESQL, reason="SQLite has one writer at a time.")
@pytest.mark.django_db(transaction=True)
def test_a_batch_of_pings_waits_for_no_member_that_a_deal_has_locked():
    _, ana, ben = room_of("Ana", "Ben")
    keys, now = [ana.member.pk, ben.member.pk], timezone.now()

    def write_batch():
        try:
            presence.keep_in_touch(keys, now)
        finally:
            connections.close_all()

    with ThreadPoolExecutor(1) as pool, transaction.atomic():
        Member.objects.select_for_update().get(player=ana.player)
        pool.submit(write_batch).result(30)
    assert Member.objects.get(heard_at=now) == ben.member


@pytest.mark.parametrize(("method", "path"), [("get", ""), ("delete", "/seat")])
def test_a_link_replaced_during_a_request_does_not_give_the_new_one_away(client, monkeypatch, method, path):
    room, ana, ben = room_of("Ana", "Ben")
    hosting.remove_seat(player=ana.player, room_pk=room.pk, member_pk=ben.member.pk)
    find_room = hosting.find_room

    def find_and_replace(code, player):
        found = find_room(code, player)
        hosting.replace_link(player=ana.player, room_pk=room.pk, code=code)
        return found

    monkeypatch.setattr(hosting, "find_room", find_and_replace)
    headers = {"Authorization": f"Bearer {create_token(player=ben.player, label='')}"}
    assert getattr(client, method)(f"/api/rooms/{room.code}{path}", headers=headers).status_code == 404


def test_a_share_promised_in_two_rooms_is_taken_in_one():
    _, here = room_of("Ana")
    other_room, _ = room_of("Ben")
    there = Friend(other_room, "Ana", here.player)
    there.share = here.share
    seats.sit_down(player=there.player, room_pk=other_room.pk, name="Ana", share_hash=commitment(there.share))
    here.bet(banker=100)
    there.bet(banker=100)
    here.send_share()
    assert refusal(there.send_share) == (422, "spent_share")
