"""Transcripts of solo play at a shoe table, made by the real server code, for lying-house/shoes.js."""

import html
import json
from functools import partial, partialmethod
from urllib.parse import urlencode

import pytest

from casino.baccarat.shoe import RunningShoe
from casino.baccarat.tables.classic import TABLE as CLASSIC
from casino.table.socket_messages import TableHandler
from tests.quick.js.test_lying_house import HTMX, Recorder, fix_seeds, play_in_node
from tests.support.cheating_server import SHOE_CHEATS
from tests.support.html import attributes
from tests.support.play import balance, deal


class ShoeRecorder(Recorder):
    def __init__(self):
        super().__init__(CLASSIC)

    def free_hands(self, most):
        asked = {"free_hands": most, "shoe_number": 1, "request_key": f"{len(self.moves):032}"}
        answer = self.client.post("/baccarat/classic", self.fields({}) | asked, headers=HTMX)
        self.moves.append({"move": "freeHands", "most": most, "answer": answer.json()})
        return self

    def instant_run(self, deals):
        stakes = {"banker": 100}
        form = urlencode(self.fields(stakes) | {"deals": deals, "preset": "flat"})
        socket = TableHandler(self.player, CLASSIC, {"csrftoken": "x" * 32})
        for asked in ({"type": "start", "form": form, "instant": True}, {"type": "next", "instant": True}):
            self.moves.append(
                {"move": "step", "form": form, "base": stakes, "asked": asked, "answer": socket.obey(asked)}
            )
        return self

    def elsewhere(self, hands):
        for _hand in range(hands):
            deal(self.player, table=CLASSIC, banker=100)
        return self

    def come_back(self):
        seed = f"seed {len(self.moves)}"
        self.client.post(
            "/fairness", {"client_seed": seed, "next_server_seed_hash": self.seed_pair().next_server_seed_hash}
        )
        shown = {"seedPair": json.loads(self.seed_pair().evidence_json), "balanceCents": balance(self.player)}
        self.moves.append({"move": "comeBack", "seed": seed, "answer": shown})
        return self

    def finish(self):
        """Also open the first shoe's page."""
        transcript = super().finish()
        (claim,) = attributes(self.client.get("/bets/shoes/classic/1"), "data-claim")
        self.moves.append({"move": "proveShoe", "answer": json.loads(html.unescape(claim))})
        return transcript


def whole_lies(monkeypatch):
    for cheat, (method, twist) in SHOE_CHEATS.items():
        with monkeypatch.context() as patch:
            patch.setattr(RunningShoe, method, partialmethod(partial(twist, getattr(RunningShoe, method))))
            if cheat == "late shuffle":
                yield cheat, ShoeRecorder().instant_run(90).finish()
            else:
                yield cheat, ShoeRecorder().deal().deal().deal().finish()
                yield f"{cheat} at a rotation", ShoeRecorder().deal().deal().come_back().deal().finish()


@pytest.mark.sqlite_only
def test_no_lie_about_a_shoe_is_verified(db, monkeypatch, tmp_path):
    fix_seeds(monkeypatch)
    transcripts = {
        "short": ShoeRecorder().deal().free_hands(2).come_back().instant_run(2).deal().finish(),
        "whole": ShoeRecorder().deal().come_back().free_hands(200).deal().finish(),
        "twoDevices": {
            "in a seed pair": ShoeRecorder().deal().elsewhere(2).deal().finish(),
            "before a rotation": ShoeRecorder().deal().elsewhere(1).come_back().deal().deal().finish(),
        },
        "lies": dict(whole_lies(monkeypatch)),
    }
    play_in_node("shoes.js", transcripts, tmp_path)
