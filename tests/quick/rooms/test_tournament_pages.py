import json

import pytest

from casino.baccarat.tables import TABLES
from casino.rooms import hosting, page_data, tournaments
from casino.rooms.serializers import find_round
from casino.rooms.socket_messages import RoomHandler
from casino.rooms.state import read_state
from ganbate.accounts.tokens import create_token
from tests.quick.api.conftest import Api
from tests.support.html import attributes, text_of
from tests.support.rooms import play_round, refusal, room_of
from tests.support.tournaments import START, chips, host_moves, start

pytestmark = pytest.mark.django_db


def test_each_tournament_keeps_its_page_after_the_next_and_after_the_room_closes(client):
    room, ana, ben = room_of("Ana", "<b>Ben</b>")
    start(ana)
    play_round(ana, ben, banker=100_00)
    tournaments.end(**host_moves(ana))
    start(ana, table=TABLES["classic"])
    hosting.close_as_host(**host_moves(ana))
    url = f"/rooms/{room.code}"
    first = client.get(f"{url}/tournaments/1")
    assert ("<b>Ben</b>" in text_of(first), "<b>Ben</b>" in first.text) == (True, False)
    assert [link for link in attributes(first, "href") if link.startswith(f"{url}/")] == [
        f"{url}/tournaments/2",
        f"{url}/rounds/0",
    ]
    assert "played for chips" in text_of(client.get(f"{url}/rounds/0"))
    rounds = [client.get(f"{url}/tournaments/1/rounds?from={number}").json()["rounds"] for number in (0, 1)]
    assert [[each["tournament"]["hand"] for each in page] for page in rounds] == [[1, None], [None]]
    missing = ("0", "3", str(10**30), "1/rounds?from=x", f"1/rounds?from={10**30}")
    assert {client.get(f"{url}/tournaments/{path}").status_code for path in missing} == {404}
    assert client.get(f"{url}/tournaments/2").status_code == 200


def test_a_hand_is_shown_in_chips_and_with_no_balance():
    room, ana = room_of("Ana")
    start(ana)
    play_round(ana)
    state = read_state(room.pk)
    html = page_data.ending_for(state, find_round(state, 0), ana.player, None)["html"]
    assert ("chips." in html, "Coin" in html, "data-balance-cents" in html) == (True, False, False)


def test_the_page_of_a_room_that_has_moved_shows_nothing_of_its_old_table(client):
    room, ana = room_of("Ana")
    play_round(ana, perfect_pair=100)
    start(ana, table=TABLES["dragon-panda"])
    client.force_login(ana.player)
    page = client.get(f"/rooms/{room.code}")
    assert [page.context["script_data"][name] for name in ("table", "beads", "lastStakes")] == ["dragon-panda", [], {}]
    assert attributes(page, "data-verdict") == []


def test_a_page_names_what_its_wagers_are_for():
    room, ana = room_of("Ana")
    handler = RoomHandler(ana.player, room.pk, {})
    wagers = {"type": "wagers", "round": 0, "stakes": {"tie": 50}, "ready": False, "shareHash": ana.member.share_hash}
    ana.bet(ready=True)
    handler.obey({"type": "start-tournament", "hands": 5, "table": "single-deck"})
    assert read_state(room.pk).bets == []
    assert refusal(handler.obey, wagers | {"stakes": {"tie": 100}}) == (409, "wrong_tournament")
    assert handler.obey(wagers | {"tournament": 1})["type"] == "done"


def test_the_api_starts_one_for_the_host_alone():
    room, *friends = room_of("Ana", "Ben")
    host, guest = (
        Api(headers={"Authorization": f"Bearer {create_token(player=each.player, label='a')}"}) for each in friends
    )
    url = f"/api/rooms/{room.code}"
    bad = [{"hands": 4}, {"hands": 81}, {"hands": "5"}, {"hands": 5, "table": "nothing"}]
    assert [host.post(f"{url}/tournament", body).status_code for body in bad] == [422] * 4
    assert guest.post(f"{url}/tournament", {"hands": 5}).status_code == 403
    begun = host.post(f"{url}/tournament", {"hands": 5, "table": "eight-deck"}).json()
    assert (begun["table"], begun["tournament"]["state"], begun["my_tournament_seat"]) == ("eight-deck", "playing", 1)
    assert begun["tournament"]["standings"][1] == {"seat": 2, "name": "Ben", "chips_cents": START, "place": 1}
    wagers = {"round": 0, "wagers": [{"spot": "tie", "stake_cents": 100}]}
    answers = [guest.post(f"{url}/wagers", wagers | meant) for meant in ({"tournament": None}, {"tournament": 1}, {})]
    assert [answer.status_code for answer in answers] == [409, 200, 200]


def test_chips_are_in_a_players_own_data_and_in_no_export_of_deals(client):
    room, ana = room_of("Ana")
    start(ana)
    play_round(ana)
    client.force_login(ana.player)

    def lines(url):
        return [json.loads(line) for line in b"".join(client.get(url).streaming_content).splitlines()]

    assert lines("/account/data")[0]["rooms"][0]["tournaments"] == [
        {"number": 1, "seat": 1, "chips_cents": chips(room)[1]}
    ]
    assert [line["type"] for line in lines("/bets/export?scope=rooms")] == ["room_export", "end"]
