import json

import pytest

from tests.support.api_player import as_exported
from tests.support.play import deal
from tests.support.rooms import play_round, room_of


def test_an_export_holds_what_the_other_routes_answer(api, guest):
    deal(guest)
    rotated = api.post("/api/seeds/rotate", {"client_seed": "mine"}).json()
    answer = api.get("/api/export", {"server_seed_hash": rotated["revealed"]["server_seed_hash"].upper()})
    assert answer["Content-Type"] == "application/x-ndjson"
    assert list(map(json.loads, answer.getvalue().splitlines())) == [
        {"type": "seed_pair", "format": 1, **rotated["revealed"]},
        {"type": "deal", **as_exported(api.get("/api/bets").json()["deals"][0])},
        {"type": "end", "scope": "pair", "pairs": 1, "deals": 1},
    ]


def test_a_blank_commitment_means_every_pair(api):
    assert json.loads(api.get("/api/export?server_seed_hash=").getvalue().splitlines()[-1])["scope"] == "all"


@pytest.mark.parametrize(
    ("query", "status", "code"),
    [
        (f"server_seed_hash={'a' * 64}", 404, "not_found"),
        ("server_seed_hash=abc", 422, "invalid_commitment"),
        ("format=xml", 422, "unknown_format"),
        ("pair=abc", 422, "unknown_field"),
    ],
)
def test_a_bad_query_is_a_problem(api, problem, query, status, code):
    assert problem(api.get(f"/api/export?{query}"))[:2] == (status, code)


def test_an_export_needs_a_token(public, problem):
    assert problem(public.get("/api/export"))[0] == 401


def test_the_export_of_rooms_holds_what_their_listing_answers(api, public, problem, guest):
    play_round(room_of("Ann", host=guest)[1])
    assert list(map(json.loads, api.get("/api/room-export").getvalue().splitlines())) == [
        {"type": "room_export", "format": 1},
        {"type": "room_deal", **as_exported(api.get("/api/room-bets").json()["deals"][0])},
        {"type": "end", "scope": "rooms", "room_deals": 1},
    ]
    assert api.get("/api/room-export?format=csv")["Content-Type"] == "text/csv; charset=utf-8"
    assert problem(api.get("/api/room-export?scope=rooms"))[:2] == (422, "unknown_field")
    assert problem(public.get("/api/room-export"))[0] == 401
