from datetime import UTC, datetime, timedelta
from uuid import uuid4

import pytest

from casino.baccarat.tables.eight_deck import TABLE as EIGHT_DECK
from casino.models import Deal, PublicDeal
from casino.settlement.new_players import set_up_player
from tests.support.html import attributes
from tests.support.play import arrange, deal

BANKER = {"wagers": [{"spot": "banker", "stake_cents": 100}]}


def listed(api, **query):
    return [each["id"] for each in api.get("/api/bets", query).json()["deals"]]


def test_one_deal_is_as_it_was_dealt(api, problem):
    dealt = api.post("/api/baccarat/deals", BANKER).json()
    assert api.get(f"/api/bets/{dealt['id']}").json() == dealt
    status, _, detail = problem(api.get(f"/api/room-bets/{dealt['id']}"))
    assert (status, f"/api/bets/{dealt['id']}" in detail) == (404, True)


def test_another_players_deal_is_like_none(api, problem):
    stranger = set_up_player()
    deal(stranger)
    answers = {
        problem(ask(path.format(deal_id)))
        for deal_id in (stranger.deals.get().public_id, uuid4(), "nonsense")
        for ask, path in [
            (api.get, "/api/bets/{}"),
            (api.get, "/api/room-bets/{}"),
            (api.post, "/api/bets/{}/public"),
            (api.delete, "/api/bets/{}/public"),
        ]
    }
    assert [answer[:2] for answer in answers] == [(404, "not_found")]


def test_a_proved_deal_is_made_public_and_taken_back(api, public, problem):
    deal_id = api.post("/api/baccarat/deals", BANKER).json()["id"]
    path = f"/api/bets/{deal_id}/public"
    assert problem(api.post(path))[:2] == (409, "deal_sealed")
    api.post("/api/seeds/rotate", {"client_seed": "mine"})
    assert problem(api.post(path, {"public": False}))[:2] == (422, "unknown_field")
    url = api.post(path).json()["url"]
    assert (public.get(url).status_code, api.post(path).json()["url"]) == (200, url)
    assert listed(api, shared="public") == [deal_id]
    assert [api.delete(path).status_code for _ in range(2)] == [204, 204]
    assert (public.get(url).status_code, listed(api, shared="public"), PublicDeal.objects.count()) == (404, [], 0)


def test_the_filters_find_what_the_page_finds(api, guest, guest_client):
    arrange(guest, lambda hands: hands.winner == "banker")
    deal(guest, banker=100)
    arrange(guest, lambda hands: hands.winner == "banker", EIGHT_DECK)
    deal(guest, table=EIGHT_DECK, tie=100)
    won, lost = guest.deals.order_by("pk")
    for query, wanted in [
        ({"table": "", "spot": "", "result": "", "shared": "", "pair": "", "since": "", "until": ""}, [lost, won]),
        ({"table": "eight-deck"}, [lost]),
        ({"spot": "banker"}, [won]),
        ({"result": "loss"}, [lost]),
        ({"pair": won.pair.server_seed_hash.upper()}, [won]),
        ({"spot": "tie", "result": "win"}, []),
    ]:
        on_the_page = attributes(guest_client.get("/bets", query), "data-deal")
        assert listed(api, **query) == on_the_page == [str(row.public_id) for row in wanted], query


def test_days_are_utc_days(api, guest):
    midnight = datetime(2024, 3, 2, tzinfo=UTC)
    deal(guest)
    deal(guest)
    early, late = guest.deals.order_by("pk")
    for row, moment in [(early, midnight - timedelta(seconds=1)), (late, midnight)]:
        Deal.objects.filter(pk=row.pk).update(created_at=moment)
    assert listed(api, until="2024-03-01") == [str(early.public_id)]
    assert listed(api, since="2024-03-02", until="2024-03-02") == [str(late.public_id)]
    assert len(listed(api, since="0001-01-01", until="9999-12-31")) == 2


def test_a_filter_holds_across_pages(api, guest):
    for stakes in [{"tie": 1}, {"banker": 1}] * 3:
        deal(guest, **stakes)
    first = api.get("/api/bets?spot=tie&limit=2").json()
    second = api.get("/api/bets", {"spot": "tie", "limit": 2, "cursor": first["next_cursor"]}).json()
    assert ([each["nonce"] for each in first["deals"] + second["deals"]], second["next_cursor"]) == ([4, 2, 0], None)


@pytest.mark.parametrize(
    ("query", "status", "code", "cause"),
    [
        ("table=six-deck", 422, "unknown_table", "six-deck"),
        ("spot=dragon", 422, "invalid_field", "spot"),
        ("result=won", 422, "invalid_field", "result"),
        ("shared=yes", 422, "invalid_field", "shared"),
        ("since=0", 422, "invalid_field", "2030-01-31"),
        ("since=2024-03-02&until=2024-03-01", 422, "invalid_field", "before"),
        ("pair=abc", 422, "invalid_commitment", "64 hex"),
        (f"pair={'0' * 64}", 404, "not_found", "Nothing"),
        ("zone=Asia/Tokyo", 422, "unknown_field", "zone"),
    ],
)
def test_a_bad_filter_is_named(api, problem, query, status, code, cause):
    found = problem(api.get(f"/api/bets?{query}"))
    assert (*found[:2], cause in found[2]) == (status, code, True), found
