"""A house changes, drops, repeats and reorders what it sends to a room, and none of its lies is called proved."""

import json
import subprocess
from itertools import count
from pathlib import Path

import pytest

from casino.baccarat.shoe import RunningShoe
from casino.baccarat.tables import DEFAULT_TABLE, TABLES
from casino.models import Member
from casino.rooms import page_data
from casino.rooms.serializers import find_round
from casino.rooms.socket_messages import RoomHandler
from casino.rooms.state import read_state
from casino.settlement.new_players import set_up_player
from fairness.stream import commitment
from ganbate.accounts.models import STARTING_CENTS, Wallet
from tests.support.programs import require_node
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

    def __init__(self, *, mutate, table=DEFAULT_TABLE, rounds_before=0):
        self.room, self.ben = room_of("Ben", table=table)
        for _ in range(rounds_before):
            play_round(self.ben, tie=100)
        self.ana, self.mutate, self.tournament = set_up_player(), mutate, None
        self.handler = RoomHandler(self.ana, self.room.pk, {})
        self.reload(rounds_before)

    def reload(self, open_round):
        """Start the recording here, as Ana's page opens and she sits down."""
        self.number, self.steps = open_round, []
        self.first = {"room": self._screen(), "ending": self._ending(open_round - 1, None) if open_round else None}
        self.steps.append({"move": "sit", "name": "Ana"})
        self.answer({"type": "sit", "name": "Ana", "shareHash": commitment(share(1))})
        self.push()

    def _screen(self):
        state = read_state(self.room.pk)
        return page_data.common_part(state) | page_data.own_part(state, self.ana)

    def _ending(self, number, player):
        state, wallet = read_state(self.room.pk), Wallet.objects.filter(player=player).first()
        return page_data.ending_for(state, find_round(state, number), player, wallet)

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
        self.answer(
            {
                "type": "wagers",
                "round": self.number,
                "tournament": self.tournament,
                "stakes": stakes,
                "ready": ready,
                "shareHash": commitment(share(1)),
            }
        )

    def send_share(self):
        self.steps.append({"move": "share"})
        self.answer({"type": "share", "round": self.number, "share": share(1), "nextShareHash": commitment(share(2))})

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
            "unplayedHtml": self._ending(self.number, None)["html"],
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


def a_hand_of_a_shoe(rounds_before):
    recording = Recording(mutate=True, table=TABLES["classic"], rounds_before=rounds_before)
    recording.bet(STAKES, ready=True)
    recording.let_ben_play()
    recording.push()
    recording.send_share()
    recording.push_ending(rounds_before)
    return recording.transcript() | {"mutatesPage": True}


@pytest.fixture(autouse=True)
def known_secrets(monkeypatch):
    secrets = (share(nth)[:-4] + f"{lap:04}" if lap else share(nth) for lap in count() for nth in range(100, 200))
    monkeypatch.setattr("casino.rooms.rounds.new_server_seed", lambda: next(secrets))
    monkeypatch.setattr("tests.support.rooms.secrets.token_hex", lambda size: next(secrets)[: 2 * size])


def judged(transcript, only=""):
    """Return the browser's report on the transcript, and on those of its mutants whose description matches `only`."""
    node = require_node()
    command = [node, Path(__file__).parent / "lying-house" / "room.js", only]
    run = subprocess.run(command, input=json.dumps(transcript), capture_output=True, text=True, timeout=300)
    assert run.returncode == 0, run.stderr
    return json.loads(run.stdout)


@pytest.mark.parametrize("record", [a_round, a_last_change_that_crosses_the_share, a_missed_round])
def test_no_mutant_that_changes_the_cards_or_the_money_is_called_proved(record):
    report = judged(record())
    # On these seeds Banker wins and the pair loses, so there is both a payout to void and a loss to hide.
    assert [(each["stakes"], each["netCents"]) for each in report["honest"]["proved"]] == [(STAKES, 9_000)]
    assert (report["honest"]["alarms"], report["lies"]) == (0, [])
    assert 0 < report["caught"] < report["mutants"]


@pytest.mark.parametrize("rounds_before", [0, 2])
def test_no_mutant_of_a_shoe_is_called_proved(rounds_before):
    report = judged(a_hand_of_a_shoe(rounds_before), only="shoe|spot")
    assert [each["shoe"]["hand"] for each in report["honest"]["proved"]] == [rounds_before + 1]
    assert (report["honest"]["alarms"], report["lies"]) == (0, [])
    assert 0 < report["caught"] < report["mutants"]


def swapped(unseen, *, more, fewer):
    counts = [int(digit) for digit in unseen]
    counts[counts.index(more)] += 1
    counts[len(counts) - 1 - counts[::-1].index(fewer)] -= 1
    return "".join(map(str, counts))


def without_a_card(state):
    return state._replace(unseen=state.unseen.replace("8", "7", 1), cards_left=state.cards_left - 1)


# Each takes the shoe as it should be before hand 3, and the house then deals honestly from what it returns.
SHOE_LIES = {
    "a card put back": lambda state: state._replace(unseen=swapped(state.unseen, more=7, fewer=8)),
    "a card removed": without_a_card,
    "an early shuffle": lambda state: TABLES["classic"].shoe.new(2),
    "too many cards burnt": lambda state: state._replace(cards_left=state.cards_left - 1),
}


def assert_is_caught(transcript):
    browser = judged(transcript, only="^$")["honest"]
    assert (browser["proved"], browser["alarms"] > 0) == ([], True)


@pytest.mark.parametrize("lie", SHOE_LIES)
def test_a_house_that_deals_honestly_from_a_tampered_shoe_is_caught(lie, monkeypatch):
    honest = RunningShoe.after

    def after(shoe, state, hands):
        following = honest(shoe, state, hands)
        return SHOE_LIES[lie](following) if following.hand == 3 else following

    monkeypatch.setattr(RunningShoe, "after", after)
    assert_is_caught(a_hand_of_a_shoe(2))


def test_a_false_burn_card_is_caught(monkeypatch):
    honest = RunningShoe.draw

    def draw(*arguments):
        cards, state = honest(*arguments)
        return cards, state._replace(burn_card=(state.burn_card + 1) % 52)

    monkeypatch.setattr(RunningShoe, "draw", draw)
    assert_is_caught(a_hand_of_a_shoe(0))


@pytest.mark.parametrize("is_late", [False, True])
def test_the_hand_after_the_cut_is_proved_only_from_a_new_shoe(is_late, monkeypatch):
    recording = Recording(mutate=False, table=TABLES["classic"], rounds_before=1)
    # The room is wound forward to its shoe's last hand, which is the one that the page then opens on.
    last_hand = {"shoe_hand": 80, "unseen": "1" * 20 + "0" * 32, "cards_left": 16}
    recording.room.rounds.filter(dealt_at=None).update(number=79, **last_hand)
    Member.objects.filter(player=recording.ana).update(heard_at=None)
    if is_late:
        monkeypatch.setattr(RunningShoe, "is_last_hand", lambda *_: False)
    play_round(recording.ben)
    recording.reload(80)
    recording.bet(STAKES, ready=True)
    recording.let_ben_play()
    recording.push()
    recording.send_share()
    recording.push_ending(80)
    browser = judged(recording.transcript(), only="^$")["honest"]
    assert ([each["shoe"]["number"] for each in browser["proved"]], browser["alarms"] > 0) == (
        [] if is_late else [2],
        is_late,
    )
