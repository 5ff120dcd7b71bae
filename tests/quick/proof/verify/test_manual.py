"""The stand-alone script in docs/fairness.md, as a reader would run it."""

import re
import subprocess
import sys

from casino.baccarat.tables.eight_deck import TABLE as EIGHT_DECK
from fairness.stream import commitment
from tests.support import vectors
from tests.support.cards import deal_hands
from tests.support.programs import ROOT

MANUAL = (ROOT / "docs/fairness.md").read_text(encoding="utf-8")
SCRIPT = re.search(r"```python\n(.*?)```", MANUAL, re.DOTALL)[1]


def test_the_script_stands_alone_and_prints_what_the_page_shows(tmp_path):
    command, shown = re.search(r"```console\n\$ python3 (.*?)\n(.*?)```", MANUAL, re.DOTALL).groups()
    (tmp_path / "deal.py").write_text(SCRIPT)
    assert subprocess.check_output([sys.executable, "-I", "-S", *command.split()], cwd=tmp_path, text=True) == shown


def test_the_script_agrees_with_the_vectors_and_the_engine(monkeypatch, capsys):
    program = compile(SCRIPT, "deal.py", "exec")

    def assert_prints(table, server_seed, client_seed, nonce, player, banker, winner):
        monkeypatch.setattr(sys, "argv", ["deal.py", table, server_seed, client_seed, str(nonce)])
        exec(program, {})
        printed = re.sub(r"\] \d", "]", capsys.readouterr().out)
        assert printed == f"commitment {commitment(server_seed)}\nplayer {player}\nbanker {banker}\nwinner {winner}\n"

    fields = ("table", "server_seed", "client_seed", "nonce", "player", "banker", "winner")
    for vector in vectors.load("deals"):
        assert_prints(*(vector[field] for field in fields))
    for nonce in range(3_000):
        hands = deal_hands(EIGHT_DECK, "b" * 64, "mine", nonce)
        assert_prints("eight-deck", "b" * 64, "mine", nonce, [*hands.player.cards], [*hands.banker.cards], hands.winner)
