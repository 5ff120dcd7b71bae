from datetime import timedelta

import pytest
from django.test import Client
from django.utils import timezone

from casino.models import Room, room_deals
from casino.rooms import chores, hosting
from fairness.models import SealedRoundSeed
from tests.support.html import attributes, text_of
from tests.support.play import everything
from tests.support.rooms import play_round, refusal, room_of

pytestmark = pytest.mark.django_db

FORM = {"table": "eight-deck", "betting_seconds": "15", "form_key": "k" * 32}


def test_a_form_sent_twice_makes_one_room(guest_client):
    first, second = (guest_client.post("/rooms", FORM) for _ in range(2))
    room = Room.objects.get()
    assert first.url == second.url == room.get_absolute_url()
    assert (room.table, room.betting_seconds, len(room.code)) == ("eight-deck", 15, 22)
    assert room.get_absolute_url() in attributes(guest_client.get("/rooms"), "href")


def test_a_visitor_is_asked_their_age_first(client):
    page = client.post("/rooms", FORM)
    assert (page.status_code, Room.objects.count()) == (422, 0)
    assert "18 or over" in text_of(page)


def test_a_visitor_sees_no_secret_and_changes_nothing(client):
    room, ana, ben = room_of("<i>Ana</i>", "Ben")
    play_round(ana, ben)
    ana.bet(tie=100)
    share = ana.share
    ana.send_share()
    secrets = [share, SealedRoundSeed.objects.get().seed, ana.player.username, "data-balance-cents", "<i>Ana"]
    before = everything()
    for path in ("", "/rounds/0", "/rounds/1"):
        page = client.get(room.get_absolute_url() + path)
        assert (page.status_code, [secret for secret in secrets if secret in page.text]) == (200, [])
    assert everything() == before
    assert client.get(f"{room.get_absolute_url()}/rounds/2").status_code == 404


def test_a_rounds_page_shows_the_working_and_whose_share_is_in(client):
    room, *friends = room_of("Ana", "Ben")
    played = play_round(*friends)
    page = client.get(f"{room.get_absolute_url()}/rounds/0")
    for fact in ("Ana", "Ben", played.server_seed, played.client_seed, *(entry["share"] for entry in played.roster)):
        assert fact in text_of(page)
    assert played.verify_url in attributes(page, "href")
    assert "matches" in text_of(client.get(played.verify_url))


def test_a_players_own_deal_outlasts_its_room_and_never_gives_a_new_link_away(stranger):
    room, ana, ben = room_of("Ana", "Ben")
    played = play_round(ana, ben)
    hosting.remove_seat(player=ana.player, room_pk=room.pk, member_pk=ben.member.pk)
    hosting.replace_link(player=ana.player, room_pk=room.pk, code=room.code)
    (browser := Client()).force_login(ben.player)
    url = room_deals().get(player=ben.player).get_absolute_url()
    assert Room.objects.get().code not in browser.get(url).text + browser.get("/rooms").text + browser.get("/bets").text
    assert (browser.get(f"{url}/prove").url, stranger.get(url).status_code) == (url, 404)
    Room.objects.update(active_at=timezone.now() - timedelta(days=31))
    chores.purge_old_rooms()
    text = text_of(browser.get(url))
    assert (played.server_seed in text, "Seat 2" in text, "Ana" in text) == (True, True, False)


def test_a_new_name_leaves_earlier_rounds_as_they_were_played(client):
    room, ana = room_of("Ana")
    for names in (["Bea", "Cy"], ["Ana"], []):
        play_round(ana)
        for name in names:
            ana.name = name
            ana.sit()
    pages = [client.get(f"{room.get_absolute_url()}/rounds/{number}") for number in range(3)]
    assert [page.context["bets"][0]["name"] for page in pages] == ["Ana", "Cy", "Ana"]


def test_a_name_can_be_changed_only_so_often(monkeypatch):
    monkeypatch.setattr("casino.rooms.seats.MAX_RENAMES", 1)
    _room, ana = room_of("Ana")
    play_round(ana)
    ana.name = "Bea"
    play_round(ana.sit())
    ana.name = "Cy"
    assert refusal(ana.sit) == (422, "too_many_names")


def test_a_closed_room_offers_a_visitor_no_seat_but_a_new_room(client):
    room, _ana = room_of("Ana")
    assert "I am 18" in text_of(client.get(room.get_absolute_url()))
    hosting.close_room(room.pk)
    page = client.get(room.get_absolute_url())
    assert "I am 18" not in text_of(page)
    assert "/rooms?table=single-deck&betting_seconds=30" in attributes(page, "href")
