"""Before the last hand's cards, nothing that anyone else can ask for depends on a seat's wagers."""

import json

import pytest
from django.test import Client

from casino.baccarat.tables import TABLES
from casino.rooms import page_data
from casino.rooms.socket_messages import RoomHandler
from casino.rooms.state import read_state
from casino.settlement.new_players import set_up_player
from ganbate.accounts.tokens import create_token
from ganbate.refusals import RefusalError
from tests.support.rooms import play_round, room_of, run_out_the_clock
from tests.support.tournaments import start

pytestmark = pytest.mark.django_db

SECRET = {"banker_bonus": 4321_87}
PAGES = ("", "/screen", "/rounds/4", "/rounds/3", "/tournaments/1", "/tournaments/1/rounds", "/shoes/1", "/odds")
ROUTES = ("", "/rounds/4", "/tournaments/1")


@pytest.fixture
def friends():
    """Three friends in the last hand, whose clock Ana has started."""
    _room, *seated = room_of("Ana", "Ben", "Cy")
    start(seated[0], table=TABLES["classic"])
    for _ in range(4):
        play_round(*seated)
    seated[0].bet(tie=100_00)
    return seated


def push_to(room, viewer):
    state = read_state(room.pk)
    push = page_data.common_part(state) | page_data.own_part(state, viewer)
    return {name: value for name, value in push.items() if name not in ("version", "seconds_left")}


def answer_of(handler, message):
    try:
        return handler.obey(message)
    except RefusalError as refusal:
        return refusal.detail


def data_told_to(room, viewer):
    api = Client(headers={"Authorization": f"Bearer {create_token(player=viewer, label='tests')}"})
    handler = RoomHandler(viewer, room.pk, {})
    return [
        push_to(room, viewer),
        *(api.get(f"/api/rooms/{room.code}{path}").json() for path in ROUTES),
        *(answer_of(handler, each) for each in ({"type": "sync", "after": -1}, {"type": "round", "number": 4})),
    ]


def pages_shown_to(room, viewer):
    client = Client()
    if viewer:
        client.force_login(viewer)
    answers = [client.get(f"/rooms/{room.code}{path}") for path in PAGES]
    assert {answer.status_code for answer in answers} == {200}
    return "".join(answer.text for answer in answers)


def holds_the_secret(told):
    return any(figure in json.dumps(told) for figure in ("432187,", "4,321.87"))


def test_only_its_owner_is_told_of_a_secret_bet(friends):
    ana, ben, _cy = friends
    room, others = ana.room, [ana.player, set_up_player()]
    before = [push_to(room, None), *(data_told_to(room, each) for each in others)]
    ben.bet(**SECRET)
    ben.send_share()
    assert [push_to(room, None), *(data_told_to(room, each) for each in others)] == before
    assert [holds_the_secret(pages_shown_to(room, each)) for each in (None, ana.player, ben.player)] == [0, 0, 1]
    assert [holds_the_secret(each) for each in data_told_to(room, ben.player)[:3]] == [True] * 3


def test_being_ready_or_leaving_does_not_tell_whether_a_seat_has_wagers(friends):
    ana, ben, cy = friends
    ben.bet(ready=True, **SECRET)
    cy.bet(ready=True)
    ben.leave()
    bare = {"ready": True, "wagers": [], "dropped": None, "by_program": False}
    assert push_to(ana.room, None)["round"]["bets"] == [{"seat": 2, **bare}, {"seat": 3, **bare}]


def test_the_cards_bring_every_bet_to_light(friends):
    ana, *_ = friends
    play_round(*friends, **SECRET)
    dealt = data_told_to(ana.room, set_up_player())[2]
    assert [bet["wagers"][0]["stake_cents"] for bet in dealt["bets"]] == [4321_87] * 3


def test_a_round_with_no_cards_keeps_them_secret_for_the_hand_is_played_again(friends):
    ana, ben, _cy = friends
    ben.bet(**SECRET)
    assert run_out_the_clock(ana.room).cards == []
    told = [[data_told_to(ana.room, each.player), pages_shown_to(ana.room, each.player)] for each in (ana, ben)]
    assert [holds_the_secret(each) for each in told] == [False, True]
