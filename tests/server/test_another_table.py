"""A table is data: one short Python file and one entry in the browser's verifier are all that a new one needs."""

import json
import shutil
import subprocess
from fractions import Fraction

import pytest

from tests.support.api_player import ApiPlayer, stakes
from tests.support.html import attributes, text_of
from tests.support.programs import ROOT, Server, require_node
from tests.upgrade.web import Client

THE_FILE = """
from casino.baccarat.shoe import RunningShoe
from casino.baccarat.spots import banker_spot, pays, player_spot, side_spot, tie_spot
from casino.baccarat.table import Table

TABLE = Table(
    slug="six-deck",
    name="Six decks",
    summary="It has a bet on a Player's 5.",
    position=99,
    shoe=RunningShoe(decks=6, cut=30),
    rules=(
        player_spot(),
        banker_spot(pays(187, winner="banker")),
        tie_spot(),
        side_spot("high_five", "High Five", "H", "Player wins with 5.", pays(1100, winner="player", player_points=5)),
    ),
)
"""
THE_ENTRY = """
    "six-deck": {
      decks: 6,
      cut: 30,
      spots: { ...mainSpots([187, { winner: "banker" }]), high_five: [[1100, { winner: "player", points: 5 }]] },
    },
"""
# This makes the tables' package look in one more folder, so that the test writes nothing into the source tree.
FIND_THE_FILE = """
import pkgutil, sys
from pathlib import Path

sys.path.insert(0, {root!r})
listed = pkgutil.iter_modules

def with_this_folder(path=None, prefix=""):
    if path and Path(path[0]).match("casino/baccarat/tables"):
        path.append(str(Path(__file__).with_name("tables")))
    return listed(path, prefix)

pkgutil.iter_modules = with_this_folder
"""
CHECK_IN_JAVASCRIPT = """
import { readFileSync } from "node:fs";
import { checkExport } from "./verify/export.js";
console.log(JSON.stringify(await checkExport(new Blob([readFileSync("export.jsonl")]), console.error, () => {})));
"""
DEALS = 400


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    folder = tmp_path_factory.mktemp("another-table")
    (folder / "tables").mkdir()
    (folder / "tables/six_deck.py").write_text(THE_FILE)
    (folder / "sitecustomize.py").write_text(FIND_THE_FILE.format(root=str(ROOT)))
    with Server(folder / "data", PYTHONPATH=folder) as started:
        yield started


def tally_in_javascript(folder):
    tables = shutil.copytree(ROOT / "static/js/proof/verify", folder / "verify") / "tables.js"
    tables.write_text(tables.read_text().replace("Object.entries({\n", "Object.entries({" + THE_ENTRY, 1))
    (folder / "package.json").write_text('{"type": "module"}')
    (folder / "check.js").write_text(CHECK_IN_JAVASCRIPT)
    node = require_node()
    return json.loads(subprocess.check_output([node, "check.js"], cwd=folder))


def test_it_is_played_exported_verified_and_audited(server, tmp_path):
    player = ApiPlayer(server.origin)
    deals = player.play({"table": "six-deck", "deals": DEALS, **stakes(banker=100, high_five=100)}).json()["deals"]
    assert (deals[0]["shoe"]["unseen"], deals[-1]["shoe"]["number"] > 5) == ("6" * 52, True)
    for deal in deals:
        banker = {"banker": 187, "tie": 100, "player": 0}[deal["winner"]]
        high_five = 1100 * ((deal["winner"], deal["player"]["points"]) == ("player", 5))
        assert [wager["payout_cents"] for wager in deal["wagers"]] == [banker, high_five]
    player.rotate()
    assert player.ask("GET", "export?format=csv").text.splitlines()[0].endswith("high_five_payout_cents")
    (tmp_path / "export.jsonl").write_bytes(player.ask("GET", "export").content)
    assert server.run("verify", tmp_path / "export.jsonl").stdout.startswith(f"{DEALS} deals verified")
    tally = tally_in_javascript(tmp_path)
    assert (tally["deals"], tally["findings"], tally["shoesTakenAsGiven"]) == (DEALS, 0, 0)
    assert f"Clean: {DEALS} deals" in server.run("audit").stdout


def test_its_odds_are_counted_from_its_shoe_and_prices(server):
    spots = Client(server.origin).get("/api/odds?table=six-deck").json()["spots"]
    # These are the published chances of Banker and of a tie from six decks.
    assert float(Fraction(spots["banker"]["rtp"])) == pytest.approx(0.458653 * 1.87 + 0.095069, abs=2e-6)
    assert list(spots) == ["player", "banker", "tie", "high_five"]


@pytest.mark.parametrize("path", ["/baccarat/six-deck", "/baccarat/rules", "/house-edge"])
def test_its_pages_show_its_spot(server, path):
    assert "High Five" in text_of(Client(server.origin).get(path))


def test_it_is_offered_wherever_tables_are(server):
    client = Client(server.origin)
    for path in ("/", "/baccarat"):
        assert "/baccarat/six-deck" in attributes(client.get(path), "href")
    for path in ("/verify", "/verify/offline"):
        assert "six-deck" in attributes(client.get(path), "value")
    schemas = client.get("/api/openapi.json").json()["components"]["schemas"]
    assert schemas["DealRequest"]["properties"]["table"]["enum"][-1] == "six-deck"
