"""A house changes, drops, repeats and reorders what it sends to a room, and none of its lies is called proved."""

import json
import subprocess
from pathlib import Path

import pytest

from casino.models import Member
from casino.rooms import screens
from casino.rooms.serializers import find_round
from casino.rooms.socket_messages import RoomHandler
from casino.rooms.state import read_state
from casino.settlement.new_players import set_up_player
from fairness.stream import commitment
from ganbate.accounts.models import STARTING_CENTS, Wallet
from tests.support.programs import require
from tests.support.rooms import play_round, room_of

pytestmark = [pytest.mark.django_db, pytest.mark.sqlite_only]

STAKES = {"banker": 10_000, "player_pair": 500}


def share(nth):
    return f"{nth:02x}" * 32


class Recording:
    """What passes between an honest server and Ana's page, in a room where Ben sits too.

    A message is recorded with `mutate` if its fields are to be changed one by one. That is left off where another
    recording already covers the same kind of message at the same point of a round.
    """

    def __init__(self, *, mutate):
        self.room, self.ben = room_of("Ben")
        self.ana, self.mutate, self.steps = set_up_player(), mutate, []
        self.handler = RoomHandler(self.ana, self.room.pk, {})
        self.first = {"room": self._screen(), "ending": None}
        self.steps.append({"move": "sit", "name": "Ana"})
        self.answer({"type": "sit", "name": "Ana", "shareHash": commitment(share(1))})
        self.push()

    def _screen(self):
        state = read_state(self.room.pk)
        return screens.common_screen(state) | screens.own_screen(state, self.ana)

    def _ending(self, number, player):
        state, wallet = read_state(self.room.pk), Wallet.objects.filter(player=player).first()
        return screens.ending_for(state, find_round(state, number), player, wallet)

    def _record(self, message):
        self.steps.append({"message": message, "mutate": self.mutate})

    def answer(self, message):
        self._record(self.handler.obey(message))

    def push(self, ending=None):
        self._record({"type": "room", "push": True, "room": self._screen(), "ending": ending})

    def push_ending(self, number, *, as_watcher=False):
        self.push(self._ending(number, None if as_watcher else self.ana))

    def bet(self, stakes, *, ready=False):
        self.steps.append({"move": "bet", "stakes": stakes, "ready": ready})
        self.answer({"type": "wagers", "round": 0, "stakes": stakes, "ready": ready, "shareHash": commitment(share(1))})

    def send_share(self):
        self.steps.append({"move": "share"})
        self.answer({"type": "share", "round": 0, "share": share(1), "nextShareHash": commitment(share(2))})

    def let_ben_play(self):
        self.ben.bet(tie=700, ready=True)
        self.ben.send_share()

    def transcript(self):
        return {
            "first": self.first,
            "owner": str(self.ana.public_id),
            "table": self.room.table,
            "balanceCents": STARTING_CENTS,
            "steps": self.steps,
            "unplayedHtml": self._ending(0, None)["html"],
        }


def a_round():
    recording = Recording(mutate=True)
    recording.bet(STAKES, ready=True)
    recording.let_ben_play()
    recording.push()
    recording.send_share()
    recording.push_ending(0)
    return recording.transcript() | {"mutatesPage": True}


def a_last_change_that_crosses_the_share():
    recording = Recording(mutate=False)
    recording.bet({"player": 100})
    recording.let_ben_play()
    recording.push()
    recording.mutate = True
    recording.bet(STAKES, ready=True)
    answer = recording.steps.pop()
    recording.send_share()
    recording.steps.insert(-1, answer)
    recording.mutate = False
    recording.push_ending(0)
    return recording.transcript()


def a_missed_round():
    recording = Recording(mutate=False)
    recording.bet(STAKES, ready=True)
    recording.let_ben_play()
    recording.push()
    recording.send_share()
    Member.objects.filter(player=recording.ana).update(heard_at=None)
    play_round(recording.ben)
    recording.push_ending(1, as_watcher=True)
    recording.mutate = True
    recording.answer({"type": "round", "number": 0})
    return recording.transcript()


@pytest.mark.parametrize("record", [a_round, a_last_change_that_crosses_the_share, a_missed_round])
def test_no_mutant_that_changes_the_cards_or_the_money_is_called_proved(record, monkeypatch):
    server_seeds = map(share, range(100, 200))
    monkeypatch.setattr("casino.rooms.rounds.new_server_seed", lambda: next(server_seeds))
    monkeypatch.setattr("tests.support.rooms.secrets.token_hex", lambda size: next(server_seeds)[: 2 * size])
    node = require("node", get_it="apt install nodejs, or brew install node (version 20 or later)")
    script = Path(__file__).parent / "lying-house" / "room.js"
    run = subprocess.run([node, script], input=json.dumps(record()), capture_output=True, text=True, timeout=300)
    assert run.returncode == 0, run.stderr
    report = json.loads(run.stdout)
    # On these seeds Banker wins and the pair loses, so there is both a payout to void and a loss to hide.
    assert [(each["stakes"], each["netCents"]) for each in report["honest"]["proved"]] == [(STAKES, 9_000)]
    assert report["honest"]["alarms"] == 0
    assert report["lies"] == []
    assert 0 < report["caught"] < report["mutants"]
