"""A house lies about chips, standings and secret bets. No lie is called checked, and no honest house is accused."""

import json
import subprocess
from pathlib import Path

import pytest
from django.test import Client

from casino.baccarat.tables import TABLES
from casino.models import Member, Room, Round, Tournament
from casino.models.shoes import shoe_columns
from casino.rooms import hosting, page_data, tournaments
from casino.rooms.serializers import RoundDetails, find_round
from casino.rooms.state import read_state
from tests.quick.js.test_lying_house_rooms import (
    STAKES,
    Recording,
    a_round,
    assert_is_caught,
    judged,
    known_secrets,  # noqa: F401
)
from tests.support.accounts import delete_player
from tests.support.programs import require_node
from tests.support.rooms import play_round, room_of, run_out_the_clock
from tests.support.tournaments import START, chips, host_moves, play_hand, start, told

pytestmark = [pytest.mark.django_db, pytest.mark.sqlite_only]

NEW_SHOE = TABLES["classic"].shoe.new()


class Watching:
    """What a watcher's page is pushed. It sleeps through whatever happens between two calls of `push`."""

    def __init__(self):
        self.room, self.ana, self.ben = room_of("Ana", "Ben")
        self.pushes = []
        start(self.ana)
        self.push()

    def push(self):
        state = read_state(self.room.pk)
        last = page_data.last_dealt(state)
        ending = page_data.ending_for(state, find_round(state, last), None, None) if last >= 0 else None
        room = page_data.common_part(state) | page_data.own_part(state, None)
        # These are what the page would be given if it then asked for the rounds that it missed.
        rounds = state.tournament and Client().get(f"/rooms/{self.room.code}/tournaments/1/rounds").json()["rounds"]
        self.pushes.append({"room": room, "ending": ending, "rounds": rounds})

    def play(self, hands=1, cents=300_00):
        for _ in range(hands):
            play_hand({self.ana: {"banker": cents}, self.ben: {"tie": 20_00}})

    def judged(self, *, mutate=False, withheld=False):
        transcript = {"pushes": self.pushes, "withheld": withheld, "mutate": mutate}
        node = require_node()
        command = [node, Path(__file__).parent / "lying-house" / "tournament.js"]
        run = subprocess.run(command, input=json.dumps(transcript), capture_output=True, text=True, timeout=300)
        assert run.returncode == 0, run.stderr
        return json.loads(run.stdout)


def test_no_mutant_of_the_standings_or_of_a_round_slept_through_is_called_checked():
    watching = Watching()
    watching.play(5)
    watching.push()
    report = watching.judged(mutate=True)
    _, over = report["honest"]["checked"]
    assert (over["race"][0], over["race"][5]) == ([START] * 2, [chips(watching.room)[seat] for seat in (1, 2)])
    assert (report["honest"]["alarm"], report["lies"]) == (None, [])
    assert 0 < report["caught"] < report["mutants"]


def test_an_honest_house_is_not_accused_whatever_befalls_the_tournament():
    watching = Watching()
    ana, ben = watching.ana, watching.ben
    ana.bet(banker=1)
    run_out_the_clock(watching.room)
    ana.sit(), ben.sit()
    ben.bet(tie=500_00)
    ana.send_share()
    run_out_the_clock(watching.room)
    ben.sit()
    watching.play()
    delete_player(player=ben.player)
    play_hand({ana: {"player": 1}})
    watching.push()
    ana.bet(banker=500_00)
    ana.send_share()
    watching.push()
    hosting.close_as_host(**host_moves(ana))
    watching.push()
    honest = watching.judged()["honest"]
    assert ([each["played"] for each in honest["checked"]], honest["alarm"]) == ([0, 3, 3, 3], None)
    # One round had no cards, one left Ben out, and closing the room dropped Ana's wagers.
    assert "3 rounds are not proved" in honest["checked"][-1]["text"]
    withheld = watching.judged(withheld=True)["honest"]
    assert (len(withheld["checked"]), withheld["alarm"]) == (1, None)


def spare_the_forfeit(watching, monkeypatch):
    monkeypatch.setattr("casino.rooms.chips.chips_after", lambda held, stake, payout: held - stake + payout)
    watching.play()


def lend_chips(watching, monkeypatch):
    monkeypatch.setattr("casino.rooms.chips.check_chip_bet", lambda *_: None)
    watching.play(cents=2 * START)


def add_a_hand(watching, monkeypatch):
    Tournament.objects.update(hands=6)


def skip_a_hand(watching, monkeypatch):
    Tournament.objects.update(played=3)
    Round.objects.filter(dealt_at=None).update(tournament={"number": 1, "hand": 4, "secret": False})


def retell_a_hand(watching, monkeypatch):
    """Ben's first wager is made ten times as large, and the standings are made to agree."""
    first = Round.objects.get(number=0)
    ((_spot, _stake, payout),) = first.chip_wagers.pop("2")
    first.chip_wagers["2"] = [["tie", 200_00, payout * 10]]
    first.save()
    tournament = Tournament.objects.get()
    tournament.entrants[1]["chips_cents"] += payout * 9 - 100_00
    tournament.save()


def stop_and_call_it_complete(watching, monkeypatch):
    tournaments.end(**host_moves(watching.ana))
    Tournament.objects.update(ended_early=False)


def deny_it(watching, monkeypatch):
    Round.objects.filter(dealt_at=None).update(tournament=None)
    Room.objects.update(last_tournament=None)
    watching.push()
    Room.objects.update(last_tournament=1)


def show_a_secret_bet(watching, monkeypatch):
    watching.play(2)
    monkeypatch.setattr(RoundDetails, "bets_seen_by", lambda details, viewer: details.bets)
    watching.ana.bet(banker=100)


LIES = {
    spare_the_forfeit: "do not follow",
    lend_chips: "chips that it did not have",
    add_a_hand: "changed after it had begun",
    skip_a_hand: "hands wrongly",
    retell_a_hand: "do not follow",
    stop_and_call_it_complete: "hands wrongly",
    deny_it: "no longer tells",
    show_a_secret_bet: "secret bet",
}


@pytest.mark.parametrize("lie", LIES, ids=lambda lie: lie.__name__)
def test_a_house_whose_story_agrees_with_itself_is_still_caught(lie, monkeypatch):
    watching = Watching()
    watching.play(2)
    watching.push()
    lie(watching, monkeypatch)
    watching.push()
    browser = watching.judged()["honest"]
    assert (len(browser["checked"]), LIES[lie] in browser["alarm"]) == (2, True), browser["alarm"]


def a_secret_hand(*, played_for_coins=False):
    """Ana sleeps through four hands, and wakes for the last."""
    recording = Recording(mutate=False)
    start(recording.ben)
    Member.objects.filter(player=recording.ana).update(heard_at=None)
    for _ in range(4):
        play_round(recording.ben)
    recording.push_ending(3, as_watcher=True)
    recording.number, recording.tournament = 4, 1
    recording.bet(STAKES, ready=True)
    recording.let_ben_play()
    recording.push()
    recording.send_share()
    recording.mutate = True
    recording.push_ending(4)
    if played_for_coins:
        recording.steps[-1]["message"]["ending"]["round"]["tournament"] = None
    assert told(recording.room)["state"] == "finished"
    return recording.transcript()


def test_no_mutant_of_ones_own_secret_bet_is_called_proved():
    report = judged(a_secret_hand(), only=r"ending\.round\.(tournament|table|bets\[1\])")
    assert [(each["stakes"], each["inChips"], each["purse"]) for each in report["honest"]["proved"]] == [
        (STAKES, True, "10,000.00")
    ]
    assert (report["honest"]["alarms"], report["lies"]) == (0, [])
    assert 0 < report["caught"] < report["mutants"]


def test_chips_that_are_played_as_coins_raise_the_alarm():
    browser = judged(a_secret_hand(played_for_coins=True), only="^$")["honest"]
    assert (browser["proved"], browser["alarms"]) == ([], 1)


def test_the_first_hand_after_a_move_to_a_shoe_table_is_proved():
    recording = Recording(mutate=False, rounds_before=1)
    start(recording.ben, table=TABLES["classic"])
    recording.room.refresh_from_db()
    recording.first, recording.tournament = {"room": recording._screen(), "ending": recording.first["ending"]}, 1
    recording.steps[-1:] = []
    recording.push()
    recording.bet(STAKES, ready=True)
    recording.let_ben_play()
    recording.push()
    recording.send_share()
    recording.push_ending(1)
    browser = judged(recording.transcript(), only="^$")["honest"]
    assert ([each["shoe"]["hand"] for each in browser["proved"]], browser["alarms"]) == ([1], 0)


def test_a_win_for_coins_that_is_called_a_tournaments_hand_raises_the_alarm():
    transcript = a_round()
    transcript["steps"][-1]["message"]["ending"]["round"]["tournament"] = {"number": 1, "hand": 1, "secret": False}
    assert_is_caught(transcript)


def after_two_hands_and_a_spell_at_another_table():
    """Ana's page has seen the second hand of a shoe. The room then moves away and back, and she bets on the third."""
    recording = Recording(mutate=False, table=TABLES["classic"], rounds_before=2)
    seen_before = recording.first["ending"]
    start(recording.ben, table=TABLES["eight-deck"])
    tournaments.end(**host_moves(recording.ben))
    start(recording.ben, table=TABLES["classic"])
    recording.reload(3)
    recording.tournament = 2
    recording.bet(STAKES, ready=True)
    recording.let_ben_play()
    recording.push()
    recording.send_share()
    recording.push_ending(3)
    return recording.transcript() | {"seenBefore": seen_before}


def test_a_shoe_that_has_waited_at_its_table_is_proved():
    browser = judged(after_two_hands_and_a_spell_at_another_table(), only="^$")["honest"]
    assert ([each["shoe"]["hand"] for each in browser["proved"]], browser["alarms"]) == ([3], 0)


def test_a_house_cannot_be_rid_of_a_shoe_by_leaving_its_table(monkeypatch):
    monkeypatch.setattr("casino.rooms.tournaments.shoe_columns", lambda shoe: shoe_columns(shoe and NEW_SHOE))
    assert_is_caught(after_two_hands_and_a_spell_at_another_table())
