"""Deals in rooms, among a player's others."""

from datetime import UTC, datetime, timedelta

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from casino.baccarat.tables.eight_deck import TABLE as EIGHT_DECK
from casino.history.public_deals.publishing import publish_deal
from casino.models import PublicDeal, Room, room_deals
from casino.rooms.chores import ROOMS_KEPT_DAYS, purge_old_rooms
from fairness.seed_pairs import rotate_seed_pair
from tests.quick.history.test_filters import listed
from tests.support.html import attributes, text_of
from tests.support.play import deal
from tests.support.rooms import play_round, refusal, room_of


def room_deal(friend, *others, **stakes_cents):
    return room_deals().get(round=play_round(friend, *others, **stakes_cents), player=friend.player)


@pytest.fixture
def dealt(guest):
    """The guest's deals: one alone, two in a room, one in another room, and one alone."""
    _, ann, bob = room_of("Ann", "Bob", host=guest)
    _, elsewhere = room_of("Ann", table=EIGHT_DECK, host=guest)
    return [deal(guest), room_deal(ann, bob), room_deal(ann, bob, tie=1_00), room_deal(elsewhere), deal(guest, tie=5)]


def test_they_are_listed_in_order_under_their_rooms(guest_client, dealt):
    page = guest_client.get("/bets")
    shown, links = text_of(page), attributes(page, "href")
    assert attributes(page, "data-deal") == [str(row.public_id) for row in reversed(dealt)]
    assert (shown.count("This room was opened"), shown.count("Round 1"), shown.count("Round 2")) == (2, 2, 1)
    assert {"/bets/export?scope=everything", "/bets/export?format=csv&scope=everything"} <= set(links)
    assert [room.code for room in Room.objects.all() if room.code in page.text] == []
    for row in dealt[1:4]:
        assert row.verify_url in links
        cards = attributes(guest_client.get(row.verify_url), "data-card")
        assert set(map(str, row.hands.player.cards + row.hands.banker.cards)) <= set(cards)


def test_they_outlast_their_rooms(guest_client, dealt):
    Room.objects.update(active_at=timezone.now() - timedelta(ROOMS_KEPT_DAYS + 1))
    purge_old_rooms()
    page = guest_client.get("/bets")
    assert listed(page, dealt) == [0, 1, 2, 3, 4]
    assert "The room has since been cleared away." in text_of(page)


def test_a_player_who_has_none_is_offered_the_export_that_every_verifier_reads(guest, guest_client):
    deal(guest)
    assert "scope=" not in guest_client.get("/bets").text


@pytest.mark.parametrize(
    ("query", "wanted"),
    [
        ("where=room", [1, 2, 3]),
        ("where=alone", [0, 4]),
        ("spot=tie", [2, 4]),
        ("spot=tie&where=alone", [4]),
        ("table=eight-deck", [3]),
        ("where=room&table=single-deck&since=2020-01-01", [1, 2]),
        ("shared=public", []),
        ("pair={commitment}", [0, 4]),
    ],
)
def test_filters(guest_client, dealt, query, wanted):
    query = query.format(commitment=dealt[0].pair.server_seed_hash)
    assert listed(guest_client.get(f"/bets?{query}"), dealt) == wanted


def deal_on(days, places, guest, monkeypatch):
    """Deal once on each of these days of January: in a room for an r, and otherwise alone."""
    rows, (_, ann) = [], room_of("Ann", host=guest)
    with monkeypatch.context() as patch:
        for index, (day, place) in enumerate(zip(days, places, strict=True)):
            moment = datetime(2020, 1, int(day), tzinfo=UTC)
            patch.setattr("django.utils.timezone.now", lambda moment=moment: moment)
            rows.append(room_deal(ann) if place == "r" else deal(guest))
            if index % 5 == 2:
                rotate_seed_pair(player=guest, client_seed="next")
    return rows


PLACES = ["rrrrrrrrrrrr", "rarararararr", "aaarrraaarrr", "rrraaarrraaa"]


@pytest.mark.parametrize("places", PLACES)
@pytest.mark.parametrize("days", ["111111222222", "122222222122", "131111122223"])
def test_the_day_filter(guest_client, guest, monkeypatch, days, places):
    rows = deal_on(days, places, guest, monkeypatch)
    for first, last in ("11", "22", "23"):
        query = f"/bets?since=2020-01-0{first}&until=2020-01-0{last}"
        wanted = [index for index, day in enumerate(days) if first <= day <= last]
        assert listed(guest_client.get(query), rows) == wanted
        assert listed(guest_client.get(f"{query}&where=room"), rows) == [at for at in wanted if places[at] == "r"]


def test_more_rooms_take_no_more_queries(guest, guest_client, dealt):
    def count_queries():
        with CaptureQueriesContext(connection) as queries:
            assert guest_client.get("/bets").status_code == 200
        return len(queries)

    count_queries()
    before = count_queries()
    for _ in range(4):
        room_deal(room_of("Ann", host=guest)[1])
    assert count_queries() == before


def test_the_statement_links_to_each(guest_client, dealt):
    assert {row.get_absolute_url() for row in dealt} <= set(attributes(guest_client.get("/coins"), "href"))


def test_none_can_be_made_public(dealt):
    assert refusal(publish_deal, dealt[1]) == (409, "room_deal")
    assert not PublicDeal.objects.exists()
