"""Both verifiers against every small change to the exports that the site really writes."""

import io
import json
import random
import re
import secrets
import subprocess
from collections import Counter
from decimal import Decimal

import pytest

from casino.baccarat.shoe import ShoeState
from casino.baccarat.tables.dragon_panda import TABLE as DRAGON
from casino.baccarat.tables.eight_deck import TABLE as EIGHT_DECK
from casino.proof.verify.command import Exit, conclusion
from casino.proof.verify.export_check import check_export
from casino.proof.verify.lines import read_lines
from casino.strategies.plans import Plan
from casino.strategies.runs import settle_run
from fairness.seed_pairs import rotate_seed_pair
from tests.support.exports import answer_for
from tests.support.play import deal, wagers
from tests.support.programs import ROOT, require_node
from tests.support.rooms import play_round, room_of, run_out_the_clock

# These are the changes that may pass, because the file alone cannot show them. docs/export.md owns up to each.
UNCHECKABLE = {
    "sealed cards": "Their seed is withheld. A sealed deal is not counted as verified.",
    "balance with no ledger": "Top-ups, adjustments and deals of the other kind move it, and are not in the file.",
    "a share left out": "A seat that is struck from the roster leaves no trace, since it gave nothing to the seed.",
}


@pytest.fixture
def seeded(monkeypatch):
    chance = random.Random(22)
    monkeypatch.setattr(secrets, "token_hex", lambda size: chance.randbytes(size).hex())


@pytest.fixture
def addresses(seeded, guest):
    """A deal and a run of two, two rounds in a room with Bob left out of the second, a rotation and a sealed deal."""
    first = deal(guest, banker=10_00, tie=1_00)
    settle_run(player=guest, table=EIGHT_DECK, plan=Plan(wagers(player=5_00), 2))
    room, ann, bob = room_of("Ann", "Bob", host=guest)
    play_round(ann, bob)
    ann.bet(player=2_00)
    ann.send_share()
    run_out_the_clock(room)
    rotate_seed_pair(player=guest, client_seed="mine")
    deal(guest, player=2_000_00)
    return {
        "all": "/bets/export",
        "pair": f"/bets/export?server_seed_hash={first.seed_pair.server_seed_hash}",
        "rooms": "/bets/export?scope=rooms",
        "everything": "/bets/export?scope=everything",
        "my data": "/account/data",
    }


@pytest.fixture
def shoe_addresses(seeded, guest):
    """Two hands of a shoe with a rotation between them, and two rounds of a room's shoe."""
    for _ in range(2):
        deal(guest, table=DRAGON, big=1_00)
        rotate_seed_pair(player=guest, client_seed="mine")
    _, ann = room_of("Ann", table=DRAGON, host=guest)
    play_round(ann)
    play_round(ann)
    return {"shoes": "/bets/export", "shoes in rooms": "/bets/export?scope=rooms"}


def told(lines):
    """Count what a file tells of cards and money. It reads numbers exactly, and the first of two equal names."""
    records = [
        json.loads(line, parse_float=Decimal, object_pairs_hook=lambda members: dict(members[::-1])) for line in lines
    ]
    has_ledger = records[0]["type"] == "account"
    facts, is_sealed = Counter(), False
    for record in records:
        if record["type"] == "seed_pair":
            is_sealed = record.get("server_seed") is None
        elif record["type"] in ("account", "ledger_entry"):
            facts["ledger", record.get("amount_cents"), record.get("balance_cents")] += 1
        if played := record if record["type"] in ("deal", "room_deal") else record.get("room_deal"):
            place = played["server_seed_hash"], played["nonce"]
            hands = [(*played[side]["cards"], played[side]["points"]) for side in ("player", "banker")]
            staked = frozenset((each["spot"], each["stake_cents"], each["payout_cents"]) for each in played["wagers"])
            facts["sealed cards" if is_sealed and record["type"] == "deal" else "cards", place, *hands] += 1
            shoe = played.get("shoe") or {}
            facts["shoe", place, *map(shoe.get, ShoeState._fields)] += 1
            facts["money", place, played["winner"], staked, played["stake_cents"], played["payout_cents"]] += 1
            facts["balance" if has_ledger else "balance with no ledger", place, played["balance_cents"]] += 1
            facts["a share left out", place, any(not each.get("share") for each in played.get("roster", ()))] += 1
    return facts


def deals_called_verified(content):
    status, summary = conclusion(check_export(read_lines(io.BufferedReader(io.BytesIO(content))), lambda _: None))
    counts = re.findall(r"(\d+) (?:room )?deals? verified", summary)
    return sum(map(int, counts)) if status is Exit.VERIFIED else 0


@pytest.mark.parametrize(
    ("scope", "provable"),
    [("all", 3), ("pair", 3), ("rooms", 1), ("everything", 4), ("my data", 4), ("shoes", 2), ("shoes in rooms", 2)],
)
@pytest.mark.sqlite_only
def test_no_mutant_passes_with_other_cards_or_money(request, seeded, guest_client, tmp_path, scope, provable):
    addresses = request.getfixturevalue("shoe_addresses" if "shoes" in scope else "addresses")
    content = guest_client.get(addresses[scope]).getvalue()
    (tmp_path / "honest").write_bytes(content)
    honest = content.decode().splitlines()
    truth, lies, tried = told(honest), {}, 0
    node = require_node()
    command = [node, ROOT / "tests/quick/js/lying-house/export-mutants.js", tmp_path / "honest"]
    with subprocess.Popen(command, stdout=subprocess.PIPE) as mutants:
        for how, parts, in_javascript in map(json.loads, mutants.stdout):
            tried += 1
            lines = [honest[part] if isinstance(part, int) else part for part in parts]
            answer = answer_for(io.BufferedReader(io.BytesIO("\n".join(lines).encode())))
            assert answer == in_javascript, how
            if answer.get("findings") == [] and deals_called_verified("\n".join(lines).encode()):
                facts = told(lines)
                if changed := {name for name, *_ in (facts - truth) + (truth - facts)} - set(UNCHECKABLE):
                    lies[how] = changed
    assert (mutants.returncode, tried > 1_000) == (0, True)
    assert lies == {}
    assert deals_called_verified(content) == provable
