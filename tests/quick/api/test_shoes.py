from fractions import Fraction

import pytest

from casino.api.schemas.deals import Deal
from casino.baccarat.odds import table_odds
from casino.baccarat.tables import TABLES

WHOLE = "8" * 52
LUCKY = [{"spot": "lucky_six", "stake_cents": 100}]


def test_the_shoe_is_where_the_next_deal_finds_it_and_a_free_hand_costs_nothing(api):
    assert api.get("/api/shoe?table=classic").json() == {"number": 1, "hand": 1, "unseen": WHOLE, "cards_left": 416}
    first = api.post("/api/baccarat/deals", {"table": "classic", "wagers": []}).json()
    assert (first["stake_cents"], first["balance_cents"]) == (0, 10_000_00)
    assert Deal.model_validate(first).shoe.burn_card in range(52)
    shoe = api.get("/api/shoe?table=classic").json()
    run = api.post("/api/baccarat/runs", {"table": "classic", "wagers": [], "deals": 3}).json()
    assert run["deals"][0]["shoe"] == shoe | {"burn_card": None}
    assert [each["shoe"]["hand"] for each in run["deals"]] == [2, 3, 4]
    assert api.get("/api/shoe?table=no-commission").json()["hand"] == 1


def test_the_odds_follow_the_unseen_cards(public):
    unseen = "1" * 26 + "3" * 26
    spots = public.get(f"/api/odds?table=dragon-panda&unseen={unseen}").json()["spots"]
    counted = table_odds(TABLES["dragon-panda"], unseen).spots
    assert {spot: Fraction(of["rtp"]) for spot, of in spots.items()} == {spot: of.rtp for spot, of in counted.items()}
    assert spots != public.get("/api/odds?table=dragon-panda").json()["spots"]


@pytest.mark.parametrize(
    ("path", "code", "cause"),
    [
        ("odds?table=classic&unseen=888", "invalid_unseen", "this has 3"),
        (f"odds?table=classic&unseen={'9' * 52}", "invalid_unseen", "8 of each card"),
        (f"odds?table=classic&unseen={'0' * 52}", "invalid_unseen", "fewer than 12"),
        (f"odds?table=eight-deck&unseen={WHOLE}", "invalid_unseen", "from a whole shoe"),
        ("shoe?table=single-deck", "no_shoe", "every deal"),
        ("shoe?table=x", "unknown_table", "classic"),
        ("shoe", "invalid_field", "“table” is missing"),
    ],
)
def test_a_bad_question_is_refused_with_its_cause(api, problem, path, code, cause):
    status, told, detail = problem(api.get(f"/api/{path}"))
    assert (status, told) == (422, code)
    assert cause in detail


@pytest.mark.parametrize(
    ("path", "body", "code"),
    [
        ("deals", {"table": "classic", "wagers": LUCKY}, "unknown_spot"),
        ("runs", {"wagers": LUCKY, "deals": 2}, "unknown_spot"),
        ("deals", {"wagers": []}, "invalid_field"),
        ("runs", {"wagers": [], "deals": 2}, "invalid_field"),
        ("simulations", {"table": "eight-deck"}, "unknown_spot"),
    ],
)
def test_what_a_table_does_not_take_is_refused(api, guest, problem, path, body, code):
    if path == "simulations":
        body = body | {"wagers": LUCKY, "deals": 5, "strategies": ["flat"], "bankroll_cents": 1000}
    assert problem(api.post(f"/api/baccarat/{path}", body))[:2] == (422, code)
    assert not guest.deals.exists()
