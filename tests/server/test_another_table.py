"""A table is data: one more entry in `TABLES`, with other prices, is all that a real server needs to offer it."""

from fractions import Fraction

import pytest

from tests.support import vectors
from tests.support.html import attributes, text_of
from tests.support.programs import ROOT, Server
from tests.upgrade.web import Client

ADD_THE_TABLE = f"""
import sys
from dataclasses import replace

sys.path.insert(0, {str(ROOT)!r})
from casino.baccarat.tables.eight_deck import TABLE as EIGHT_DECK
from casino.baccarat.tables import TABLES

TABLES["odd"] = replace(
    EIGHT_DECK, slug="odd", name="Odd prices", player_hundredths=191, banker_hundredths=187, tie_hundredths=777,
    bonus_natural_hundredths=166, bonus_ladder=((9, 2345), (1, 111)),
)
"""


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    folder = tmp_path_factory.mktemp("another-table")
    (folder / "sitecustomize.py").write_text(ADD_THE_TABLE)
    with Server(folder / "data", PYTHONPATH=folder) as started:
        yield started


def due(deal):
    """Return what 100 cents on each of Player, Banker, Tie and P Bonus should pay."""
    winner, hands = deal["winner"], (deal["player"], deal["banker"])
    margin = hands[0]["points"] - hands[1]["points"]
    if any(len(hand["cards"]) == 2 and hand["points"] >= 8 for hand in hands):
        bonus = {"player": 166, "tie": 100, "banker": 0}[winner]
    else:
        bonus = {9: 2345, 1: 111}.get(margin, 0)
    main = {"player": (191, 0, 0), "banker": (0, 187, 0), "tie": (100, 100, 777)}[winner]
    return dict(zip(("player", "banker", "tie", "player_bonus"), (*main, bonus), strict=True))


def test_it_pays_its_prices_and_passes_the_audit(server):
    program = Client(
        server.origin, token=Client(server.origin).post("/api/guests", json={"adult": True}).json()["token"]
    )
    for side in ("player", "banker"):
        layout = [{"spot": spot, "stake_cents": 100} for spot in (side, "tie", "player_bonus")]
        deals = program.post("/api/baccarat/runs", json={"table": "odd", "wagers": layout, "deals": 300}).json()[
            "deals"
        ]
        assert {deal["winner"] for deal in deals} == {"player", "banker", "tie"}
        for deal in deals:
            assert {wager["spot"]: wager["payout_cents"] for wager in deal["wagers"]}.items() <= due(deal).items()
    assert "Clean: 600 deals" in server.run("audit").stdout


def test_its_odds_are_counted_by_its_prices(server):
    chances = {name: Fraction(chance) for name, chance in vectors.load("odds")["eight-deck"]["outcomes"].items()}
    spots = Client(server.origin).get("/api/odds?table=odd").json()["spots"]
    assert {spot: Fraction(spots[spot]["rtp"]) for spot in chances} == {
        "player": chances["player"] * Fraction("1.91") + chances["tie"],
        "banker": chances["banker"] * Fraction("1.87") + chances["tie"],
        "tie": chances["tie"] * Fraction("7.77"),
    }


@pytest.mark.parametrize("path", ["/baccarat/odd", "/baccarat/rules", "/house-edge"])
def test_its_pages_show_its_prices(server, path):
    shown = text_of(Client(server.origin).get(path))
    assert [price for price in ("1.91×", "1.87×", "7.77×", "up to 23.45×") if price not in shown] == []


def test_its_bonus_ladder_has_a_column(server):
    shown = text_of(Client(server.origin).get("/baccarat/rules"))
    for row in ("31.00× 31.00× 23.45×", "11.00× 11.00× Nothing", "Nothing Nothing 1.11×", "margin 2.00× 2.00× 1.66×"):
        assert row in shown


def test_it_is_offered_wherever_tables_are(server):
    client = Client(server.origin)
    assert "/baccarat/odd" in attributes(client.get("/coins"), "href")
    for path in ("/verify", "/verify/offline"):
        assert "odd" in attributes(client.get(path), "value")
    schemas = client.get("/api/openapi.json").json()["components"]["schemas"]
    assert schemas["DealRequest"]["properties"]["table"]["enum"] == ["single-deck", "eight-deck", "odd"]
