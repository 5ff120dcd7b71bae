"""Transcripts of solo play, made by the real server code, for the lying house in lying-house/solo.js.

To cover a new message, add a move that records it here, and the way a browser hears it in lying-house/solo-player.js.
"""

import hashlib
import json
import subprocess
from itertools import count
from pathlib import Path
from urllib.parse import urlencode

import pytest
from django.db.models import F
from django.test import Client
from django.urls import reverse

from casino.baccarat.shoe import FreshShoe
from casino.baccarat.tables.single_deck import TABLE as SINGLE_DECK
from casino.settlement import paying
from casino.settlement.new_players import set_up_player
from casino.table.socket_messages import TableHandler
from fairness import seeds, vault
from fairness.seed_pairs import active_seed_pair
from tests.support.cards import deal_hands
from tests.support.cheating_server import next_suit
from tests.support.play import balance, set_balance
from tests.support.programs import require_node

HTMX = {"HX-Request": "true"}
BET = {"banker": 1000, "player_pair": 250}


class Recorder:
    """Plays as the table's script does, and keeps each of the player's moves with the house's answer."""

    def __init__(self, table=SINGLE_DECK):
        self.table = table
        self.player, self.client, self.moves, self.commitments = set_up_player(), Client(), [], []
        self.client.force_login(self.player)
        self.start = {"seedPair": json.loads(self.seed_pair().evidence_json), "balanceCents": balance(self.player)}
        self.rotate("first", "/baccarat/first-seed")

    def seed_pair(self):
        seed_pair = active_seed_pair(self.player)
        self.commitments.append(seed_pair.server_seed_hash)
        return seed_pair

    def fields(self, stakes):
        amounts = {spot: f"{cents / 100:.2f}" for spot, cents in stakes.items()}
        return amounts | {"server_seed_hash": self.seed_pair().server_seed_hash}

    def rotate(self, seed, path):
        fields = {
            "client_seed": seed,
            "next_server_seed_hash": self.seed_pair().next_server_seed_hash,
            "offer": "OFFER",
        }
        answer = self.client.post(path, fields, headers=HTMX, follow=True)
        self.moves.append({"move": "rotate", "seed": seed, "answer": answer.text})

    def deal(self, stakes=BET):
        fields = self.fields(stakes) | {"request_key": f"{len(self.moves):032}"}
        answer = self.client.post(reverse(self.table.slug), fields, headers=HTMX)
        self.moves.append({"move": "deal", "stakes": stakes, "answer": answer.text})
        return self

    def run(self):
        """One deal by itself, three in a batch, and the run's end."""
        socket = TableHandler(self.player, self.table, {"csrftoken": "x" * 32})
        form = urlencode(self.fields(BET) | {"deals": 4, "preset": "martingale"})
        for asked in ({"type": "start", "form": form, "instant": False}, *[{"type": "next", "instant": True}] * 2):
            answer = socket.obey(asked)
            self.moves.append({"move": "step", "form": form, "base": BET, "asked": asked, "answer": answer})
        return self

    def change_nonce(self, by):
        self.player.seed_pairs.filter(retired_at=None).update(nonce=F("nonce") + by)
        return self

    def finish(self):
        """Rotate, fetch the seeds as /fairness does, and open the last deal's page."""
        fields = {"client_seed": "last", "next_server_seed_hash": self.seed_pair().next_server_seed_hash}
        self.client.post("/fairness", fields)
        revealed = self.client.get("/fairness/pairs", {"commitment": sorted(set(self.commitments))}).json()
        page = self.client.get(f"/bets/{self.player.deals.latest('pk').public_id}").text
        proof = page[page.index('<div id="beats"') : page.index("</section>", page.index('id="proof"'))]
        self.moves += [{"move": "reveal", "answer": revealed}, {"move": "prove", "answer": proof}]
        return {"table": self.table.slug, "start": self.start, "moves": self.moves}


def whole_lies(monkeypatch):
    """Lies that agree with themselves, which no change of one field can make."""
    yield "skips ahead", Recorder().change_nonce(6).deal().deal().finish()
    yield "comes back for a nonce", Recorder().change_nonce(1).deal().change_nonce(-2).deal().change_nonce(1).finish()

    shaved = Recorder()
    set_balance(shaved.player, balance(shaved.player) - 1)
    yield "keeps a cent", shaved.deal().finish()

    steered = Recorder()
    with monkeypatch.context() as patch:
        patch.setattr("casino.table.views.read_deal_request", lambda form: seeds.read_commitment("refused"))
        steered.deal({"player": 1000})
    yield "takes only the other bet", steered.deal().finish()

    with monkeypatch.context() as patch:
        patch.setattr(paying, "qualifies_for_rebate", lambda *_: False)
        stingy = Recorder()
        winner = deal_hands(SINGLE_DECK, vault.read_seeds(stingy.player).active, "first", 0).winner
        yield "withholds the rebate", stingy.deal({winner.value: 1000}).finish()
    with monkeypatch.context() as patch:
        honest = FreshShoe.draw
        patch.setattr(FreshShoe, "draw", lambda *drawn: next_suit(honest, *drawn))
        yield "deals other cards", Recorder().deal().finish()


def fix_seeds(monkeypatch):
    numbers = count()
    monkeypatch.setattr(
        seeds.secrets, "token_hex", lambda size: hashlib.sha256(b"%d" % next(numbers)).hexdigest()[: 2 * size]
    )


@pytest.fixture
def transcripts(db, monkeypatch):
    fix_seeds(monkeypatch)
    honest = {"deals": Recorder().deal().deal({"player": 500, "tie": 100}).finish(), "run": Recorder().run().finish()}
    return {"honest": honest, "lies": dict(whole_lies(monkeypatch))}


def play_in_node(name, transcripts, tmp_path):
    node = require_node()
    (path := tmp_path / "transcripts.json").write_text(json.dumps(transcripts))
    script = Path(__file__).parent / "lying-house" / name
    run = subprocess.run([node, script, path], capture_output=True, text=True, timeout=300)
    assert run.returncode == 0, run.stdout + run.stderr
    print(run.stdout)


@pytest.mark.sqlite_only
def test_no_lie_about_solo_play_is_verified(transcripts, tmp_path):
    play_in_node("solo.js", transcripts, tmp_path)
