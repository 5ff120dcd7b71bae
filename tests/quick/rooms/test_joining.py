"""Short codes, and the invitation that shows them."""

import re
from datetime import timedelta

import pytest
import time_machine
from django.test import Client
from django.utils import timezone

from casino.models import Room
from casino.rooms import hosting, join_codes
from casino.rooms.consumers import find_state
from casino.rooms.rounds import retire_room_seeds
from casino.rooms.serializers import serialize_room
from casino.rooms.state import read_state
from ganbate.accounts.tokens import create_token
from ganbate.web import rate_limits
from tests.support.html import text_of
from tests.support.rooms import refusal, room_of

pytestmark = pytest.mark.django_db


def code_of(room):
    return serialize_room(read_state(room.pk), None)["join_code"]


def where_it_leads(code):
    return Client().post("/join", {"code": code}).headers.get("Location")


def set_joining(friend, is_open):
    return hosting.set_joining(player=friend.player, room_pk=friend.room.pk, is_open=is_open)


def test_a_new_room_has_a_code_that_leads_to_its_link():
    room, _ = room_of("Ana")
    assert re.fullmatch("[A-Z]{4}-[A-Z]{4}", code_of(room))
    assert not set(join_codes.LETTERS) & set("0123456789AEIOUBGLQSZ")
    assert where_it_leads(code_of(room)) == f"/rooms/{room.code}"


@pytest.mark.parametrize(
    "typed", ["kxmprtdh", " Kxmp rtdh\n", "ｋｘｍｐ　ＲＴＤＨ", "KXMP–RTDH.", "ｋｘｍｐーｒｔｄｈ", "kxmp_\u200brtdh"]
)
def test_a_code_is_read_however_it_is_typed(typed):
    assert join_codes.read_code(typed) == "KXMPRTDH"


@pytest.mark.parametrize(
    ("typed", "cause"),
    [("", "you typed 0"), ("KXMP-RTD", "you typed 7"), ("KXMP-RT0H", "“0”"), ("KXMP-RTDH", "opens no room")],
)
def test_a_bad_code_is_explained_and_left_in_the_field(client, typed, cause):
    page = client.post("/join", {"code": typed})
    assert (page.status_code, cause in text_of(page)) == (422, True)
    assert not typed or f'value="{typed}"' in page.text


def test_only_the_host_closes_joining_and_opening_it_again_gives_another_code(client):
    room, ana, ben = room_of("Ana", "Ben")
    first = code_of(room)
    assert refusal(set_joining, ben, False) == (403, "not_host")
    set_joining(ana, True)
    assert code_of(room) == first
    set_joining(ana, False)
    assert (code_of(room), where_it_leads(first)) == (None, None)
    assert client.get(room.get_absolute_url()).status_code == 200
    set_joining(ana, True)
    assert (where_it_leads(first), where_it_leads(code_of(room))) == (None, room.get_absolute_url())


def test_a_code_expires():
    room, ana = room_of("Ana")
    first = code_of(room)
    with time_machine.travel(timezone.now() + timedelta(minutes=119)):
        assert where_it_leads(first)
    with time_machine.travel(timezone.now() + timedelta(hours=2)):
        assert (code_of(room), where_it_leads(first)) == (None, None)
        set_joining(ana, True)
        assert code_of(room) not in (None, first)


def test_the_old_code_does_not_lead_to_a_replaced_link():
    room, ana = room_of("Ana")
    first = code_of(room)
    hosting.replace_link(player=ana.player, room_pk=room.pk, code=room.code)
    assert (where_it_leads(first), where_it_leads(code_of(room))) == (None, Room.objects.get().get_absolute_url())
    set_joining(ana, False)
    hosting.replace_link(player=ana.player, room_pk=room.pk, code=Room.objects.get().code)
    assert code_of(room) is None


@pytest.mark.parametrize("end", [hosting.close_room, lambda _: retire_room_seeds()], ids=["closing", "a restore"])
def test_a_code_does_not_outlast(end):
    room, _ = room_of("Ana")
    first = code_of(room)
    end(room.pk)
    assert (code_of(room), where_it_leads(first)) == (None, None)


def test_twenty_guests_at_one_address_may_mistype_but_a_guesser_learns_nothing(settings):
    settings.RATE_LIMITS = True
    room, _ = room_of("Ana")
    code, guest = code_of(room), Client(REMOTE_ADDR="192.0.2.27")
    for _ in range(20):
        answers = [guest.post("/join", {"code": typed}).status_code for typed in ["short", *["CCCCCCCC"] * 4, code]]
        assert answers == [422] * 5 + [302]
        assert Client(REMOTE_ADDR="192.0.2.27").post("/baccarat/confirm-age").status_code == 302
    right, wrong = (guest.post("/join", {"code": typed}) for typed in (code, "CCCCCCCC"))
    assert (right.status_code, wrong.status_code, "Retry-After" in right) == (429, 429, True)
    assert room.code not in right.text
    assert guest.post("/screen", {"code": code}).status_code == 429


def test_a_short_code_opens_nothing_where_tries_are_not_counted():
    room, ana = room_of("Ana")
    client = Client(headers={"Authorization": f"Bearer {create_token(player=ana.player, label='tests')}"})
    for code in (code_of(room), code_of(room).replace("-", "")):
        paths = (f"/rooms/{code}", f"/rooms/{code}/screen", f"/rooms/{code}/qr.svg", f"/api/rooms/{code}")
        assert [client.get(path).status_code for path in paths] == [404] * 4
        assert [client.get(path, {"code": code}).status_code for path in ("/join", "/screen")] == [200] * 2
        assert find_state(code, ana.player) is None  # Both kinds of socket find their room with this.


def test_one_address_has_less_than_a_chance_in_a_million_of_guessing_a_code():
    limit = rate_limits.JOIN_CODES
    tries = limit.most * (join_codes.LIFETIME / timedelta(minutes=limit.minutes) + 1)
    assert tries / len(join_codes.LETTERS) ** join_codes.LENGTH < 1e-6
