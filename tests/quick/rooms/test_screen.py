"""The screen's page, and the ways to it."""

import json
import re

import pytest

from casino.rooms import hosting, pace
from casino.rooms.join_codes import shown_code
from casino.rooms.state import read_state
from tests.support.html import attributes, text_of
from tests.support.rooms import play_round, room_of
from tests.support.tournaments import play_hand, start

pytestmark = pytest.mark.django_db


def room_in(page):
    return json.loads(re.search(r'id="room-data"[^>]*>(.*?)</script>', page.text)[1])["room"]


def test_a_television_gets_there_by_the_short_code_with_no_sign_in(client):
    room, _ana = room_of("Ana")
    wrong = client.post("/screen", {"code": "CCCC-CCCC"})
    assert (wrong.status_code, "That code opens no room." in text_of(wrong)) == (422, True)
    page = client.post("/screen", {"code": shown_code(room).lower()}, follow=True)
    assert page.redirect_chain == [(f"/rooms/{room.code}/screen", 302)]
    assert shown_code(room) in text_of(page)
    assert ("<nav" in page.text, "data-spot" in page.text, "sessionid" in client.cookies) == (False, False, False)
    assert f"/rooms/{room.code}/screen" in attributes(client.get(f"/rooms/{room.code}"), "href")


def test_a_replaced_link_works_only_in_the_browser_of_a_seat(guest_client, guest):
    room, _ana = room_of("Ana", host=guest)
    hosting.replace_link(player=guest, room_pk=room.pk, code=room.code)
    old = f"/rooms/{room.code}/screen"
    assert guest_client.get(old).url == f"/rooms/{read_state(room.pk).room.code}/screen"
    guest_client.logout()
    gone = guest_client.get(old)
    assert (gone.status_code, "This link opens no room" in text_of(gone)) == (404, True)


def test_a_screen_in_a_players_browser_shows_neither_their_secret_bet_nor_their_balance(guest_client, guest):
    room, ana, ben = room_of("Ana", "Ben", host=guest)
    start(ana)
    for _hand in range(4):
        play_hand({ana: {"tie": 100_00}, ben: {"tie": 100_00}})
    ana.bet(ready=True, banker=1234_00)
    page = guest_client.get(f"/rooms/{room.code}/screen")
    assert [bet["wagers"] for bet in room_in(page)["round"]["bets"]] == [[]]
    assert ("123400" in page.text, "data-balance-cents" in page.text) == (False, False)


@pytest.mark.parametrize("path", ["", "/screen"])
def test_a_page_that_opens_during_a_showing_is_covered(guest_client, guest, path):
    def is_covered():
        page = guest_client.get(f"/rooms/{room.code}{path}").text
        main, veil = (re.search(f"<{tag}[^>]*>", page)[0] for tag in ("main", 'p class="veil"'))
        assert ("veiled" in main) == ("hidden" not in veil)
        return "veiled" in main

    room, ana = room_of("Ana", host=guest)
    pace.hear_screen(room.pk, "tv")
    play_round(ana)
    assert is_covered()
    pace.finish_showing(room.pk, "tv", 0)
    assert not is_covered()
