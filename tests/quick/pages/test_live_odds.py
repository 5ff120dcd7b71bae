import re

import pytest

from casino.baccarat.tables import TABLES
from casino.rooms.hosting import open_room
from casino.settlement.shoes import next_shoe
from tests.support.html import attributes, text_of
from tests.support.play import deal

pytestmark = pytest.mark.django_db
TABLE = TABLES["dragon-panda"]
ODDS = "/baccarat/dragon-panda/odds"


def panel(client, shoe):
    query = {"number": shoe.number, "hand": shoe.hand, "unseen": shoe.unseen}
    return client.get(ODDS, query, headers={"HX-Request": "true"})


def hands_charted(response):
    return {len(points.split()) for points in attributes(response, "points")}


def test_a_new_shoe_has_the_published_edges_and_every_card(client):
    shown = text_of(client.get(ODDS))
    for fact in (
        "hand 1 of shoe 1",
        "Dragon 7 2.2534% 7.6113%",
        "No spot is in your favour",
        "Unseen cards: 416 A 32 2 32",
    ):
        assert fact in shown


def test_the_panel_tells_nothing_of_hands_that_the_felt_has_yet_to_show(guest_client, guest):
    for _ in range(3):
        deal(guest, table=TABLE)
    on_the_felt = next_shoe(guest, TABLE)
    before = panel(guest_client, on_the_felt)
    assert hands_charted(before) == {4}
    deal(guest, table=TABLE)
    assert panel(guest_client, on_the_felt).text == before.text
    assert attributes(guest_client.get(ODDS), "data-odds-hand") == ["5"]


def test_the_hands_of_another_shoe_are_not_charted(guest_client, guest):
    deal(guest, table=TABLE)
    assert hands_charted(panel(guest_client, next_shoe(guest, TABLE)._replace(unseen="7" * 52))) == {1}


def test_a_spot_in_the_players_favour_is_named_and_has_a_negative_edge(client):
    # Only the twos and threes are left, so a pair comes 31 times in 63 and pays 12×.
    answer = panel(client, TABLE.shoe.new()._replace(hand=60, unseen=("88" + "0" * 11) * 4))
    shown = text_of(answer)
    assert re.search(r"for this hand only: [^.]*P Pair, B Pair", shown)
    assert "P Pair 49.2063% −490.4762%" in shown
    assert "Unseen cards: 64 A 0 2 32 3 32 4 0" in shown


def test_a_room_has_its_own_shoe(guest_client, guest):
    deal(guest, table=TABLE)
    room = open_room(player=guest, table=TABLE, betting_seconds=60).room
    assert attributes(guest_client.get(f"/rooms/{room.code}"), "data-address") == [f"/rooms/{room.code}/odds"]
    assert attributes(guest_client.get(f"/rooms/{room.code}/odds"), "data-odds-hand") == ["1"]


@pytest.mark.parametrize(
    ("address", "status"),
    [
        ("/baccarat/eight-deck/odds", 404),
        ("/rooms/nothing/odds", 404),
        (f"{ODDS}?number=1&hand=1&unseen=8", 422),
        (f"{ODDS}?number=1&hand=x&unseen=", 422),
    ],
)
def test_a_bad_address_is_refused(client, address, status):
    assert client.get(address).status_code == status
