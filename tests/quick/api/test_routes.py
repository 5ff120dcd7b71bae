import json
import runpy
from datetime import datetime, timedelta
from fractions import Fraction

import pytest
from django.utils import translation

from casino.api import card_names
from casino.baccarat.cards import card_name
from casino.baccarat.tables.eight_deck import TABLE as EIGHT_DECK
from casino.settlement.new_players import set_up_player
from fairness import vault
from fairness.stream import commitment
from tests.support import vectors
from tests.support.play import arrange, assert_books_hold, deal, set_balance

DEALS = "/api/baccarat/deals"
BANKER = {"wagers": [{"spot": "banker", "stake_cents": 10000}]}


def test_a_new_guest(public):
    made = public.post("/api/guests", {"adult": True})
    me = public.get("/api/me", headers={"Authorization": f"Bearer {made.json()['token']}"}).json()
    assert made.status_code == 201
    assert (me["balance_cents"], me["rebate_left_cents"]) == (1_000_000, 5_000_000)
    assert set(me["seed_pair"]) == {"server_seed_hash", "next_server_seed_hash", "client_seed", "nonce", "server_seed"}
    assert me["seed_pair"]["server_seed"] is None


def test_a_deal(api, guest):
    arrange(guest, lambda hands: hands.winner == "banker", EIGHT_DECK)
    answer = api.post(DEALS, {**BANKER, "table": "eight-deck"})
    body, row = answer.json(), guest.deals.get()
    assert answer.status_code == 201
    assert datetime.fromisoformat(body.pop("created_at")).utcoffset() == timedelta(0)
    assert body == {
        "id": str(row.public_id),
        "table": "eight-deck",
        "server_seed_hash": row.pair.server_seed_hash,
        "client_seed": row.pair.client_seed,
        "nonce": 0,
        "player": {"cards": list(row.hands.player.cards), "points": row.hands.player.points},
        "banker": {"cards": list(row.hands.banker.cards), "points": row.hands.banker.points},
        "winner": "banker",
        "card_names": {side: list(map(card_name, body[side]["cards"])) for side in ("player", "banker")},
        "wagers": [{"spot": "banker", "stake_cents": 10000, "payout_cents": 19500}],
        "stake_cents": 10000,
        "rebated": True,
        "payout_cents": 19696,
        "balance_cents": 1_009_696,
    }
    assert_books_hold(guest)


def test_a_key_replays_the_first_answer(api, guest, problem):
    key = {"Idempotency-Key": "once"}
    first = api.post(DEALS, BANKER, headers=key)
    api.post(DEALS, BANKER)
    again = api.post(DEALS, BANKER, headers=key)
    assert (again.status_code, again.content, again["Idempotent-Replayed"]) == (201, first.content, "true")
    assert problem(api.post(DEALS, {**BANKER, "table": "eight-deck"}, headers=key))[:2] == (409, "request_key_reused")
    assert guest.deals.count() == 2


def test_rotation_and_stale_commitments(api, guest, problem):
    seen = api.get("/api/me").json()["seed_pair"]
    asked = {"client_seed": "mine", "next_server_seed_hash": seen["next_server_seed_hash"].upper()}
    answer = api.post("/api/seeds/rotate", asked)
    revealed, active = answer.json()["revealed"], answer.json()["seed_pair"]
    assert commitment(revealed["server_seed"]) == seen["server_seed_hash"]
    assert (active["server_seed_hash"], active["server_seed"]) == (seen["next_server_seed_hash"], None)
    assert not any(seed in answer.text for seed in (vault.read_seeds(guest).active, vault.read_seeds(guest).next))
    assert problem(api.post("/api/seeds/rotate", asked))[:2] == (409, "stale_commitment")
    stale_deal = {**BANKER, "server_seed_hash": seen["server_seed_hash"]}
    assert problem(api.post(DEALS, stale_deal))[:2] == (409, "stale_commitment")


def test_refill(api, guest, problem):
    assert problem(api.post("/api/coins/refill"))[:2] == (422, "top_up_not_needed")
    set_balance(guest, 5)
    assert problem(api.post("/api/coins/refill", {"cents": 5}))[:2] == (422, "unknown_field")
    assert api.post("/api/coins/refill").json() == {"balance_cents": 1_000_000}


def test_bets_are_paged_newest_first(api):
    deal(set_up_player())
    dealt = [api.post(DEALS, BANKER).json() for _ in range(4)]
    first = api.get("/api/bets?cursor=&limit=2").json()
    second = api.get("/api/bets", {"limit": 2, "cursor": first["next_cursor"]}).json()
    assert (first["deals"] + second["deals"], second["next_cursor"]) == (dealt[::-1], None)
    assert api.get("/api/bets?cursor=&limit=").json()["deals"] == dealt[::-1]


@pytest.mark.parametrize("vector", vectors.load("deals")[::19])
def test_verify(public, vector):
    query = {name: vector[name] for name in ("table", "server_seed", "client_seed", "nonce")}
    found = public.get("/api/verify", query).json()
    assert set(found) == {"server_seed_hash", "floats", "cards", "player", "banker", "winner", "card_names", "warnings"}
    assert found["card_names"] == {name: list(map(card_name, vector[name])) for name in ("cards", "player", "banker")}
    assert (found["cards"], found["winner"]) == (vector["cards"], vector["winner"])
    assert (found["player"]["cards"], found["banker"]["cards"]) == (vector["player"], vector["banker"])


def test_verify_reads_pasted_values_and_warns(public):
    query = {"table": "", "server_seed": f'"{"A" * 64}"\n', "client_seed": "ganbate", "nonce": "٢"}
    found = public.get("/api/verify", query).json()
    assert (round(found["floats"][0], 8), found["warnings"]) == (0.32310497, [])
    warnings = public.get("/api/verify", query | {"server_seed": "odd", "server_seed_hash": "0" * 64}).json()[
        "warnings"
    ]
    assert "does not match" in warnings[0]
    assert "as typed" in warnings[1]


@pytest.mark.parametrize(("query", "slug"), [("", "single-deck"), ("?table=eight-deck", "eight-deck")])
def test_odds(public, query, slug):
    found = public.get(f"/api/odds{query}").json()
    decimals = found.pop("decimals")
    assert found == vectors.load("odds")[slug]

    def as_decimals(part):
        return float(Fraction(part)) if isinstance(part, str) else {name: as_decimals(part[name]) for name in part}

    assert decimals == as_decimals(found)


def test_card_names_are_english_whichever_language_asks_first():
    names_of = runpy.run_path(card_names.__file__)["names_of"]  # A new copy, which nobody has asked yet.
    with translation.override("ja"):
        assert names_of([0, 16, 51]) == ["2 of spades", "5 of hearts", "ace of clubs"]


def test_an_export_holds_the_same_deals_without_their_card_names(api):
    dealt = api.post("/api/baccarat/runs", {**BANKER, "deals": 2}).json()["deals"]
    assert all(each.pop("card_names") for each in dealt)
    lines = b"".join(api.get("/api/export").streaming_content).decode().splitlines()
    assert lines[1:3] == [json.dumps({"type": "deal", **each}) for each in dealt]
