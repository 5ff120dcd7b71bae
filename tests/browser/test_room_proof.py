"""A room's witness catches each kind of cheating."""

import json
import re
import sys

import pytest

from tests.browser.test_everyone import OFF_SCREEN
from tests.support.expectations import expect
from tests.support.programs import serving
from tests.support.room_tab import RoomTab, Wire, play_round, wait_for_shares
from tests.support.table import Backstage


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    data_dir = tmp_path_factory.mktemp("cheat")
    with serving(
        data_dir, command=(sys.executable, "-m", "tests.support.cheating_server", "serve", "--port", "0")
    ) as origin:
        yield Backstage(origin, data_dir)


@pytest.fixture
def cheat(site):
    yield (site.data_dir / "cheat").write_text
    (site.data_dir / "cheat").write_text("")


@pytest.fixture
def ana(table):
    return RoomTab(table).make_room("Ana")


@pytest.fixture
def ben(ana, new_table):
    return RoomTab(new_table()).join(ana.link, "Ben")


def play_alone(ben):
    """Play a round once the others count as away, without waiting the seconds that this takes."""
    ben.site.sql("update casino_member set heard_at = null where name != 'Ben'")
    play_round(ben)


@pytest.mark.parametrize(
    ("how", "cause"),
    [
        ("round seed", "a different secret"),
        ("roster", "list of players in the shuffle was changed"),
        ("share", "A player’s secret does not match"),
        ("left out", "received this browser’s secret, and then left it out"),
        ("grouped share", "cannot be read"),
        ("wager", "not the ones that this browser placed"),
        ("card", "cards or the winner"),
        ("payout", "not paid what the rules give"),
    ],
)
def test_each_cheat_raises_its_alarm(ana, cheat, how, cause):
    cheat(how)
    # A pair bet is never returned. A cent more on a returned stake would make the round unreadable, another alarm.
    ana.spot("banker_pair").click()
    ana.get_ready()
    ana.expect_mark(0, "alarm")
    expect(ana.alarm).to_contain_text(cause)
    ana.page.reload()
    expect(ana.alarm).to_contain_text(cause)
    ana.page.get_by_role("link", name="See the round").click()
    expect(ana.page.locator("#checks [data-check=failed]").first).to_contain_text(cause)


def test_a_cheat_is_caught_in_a_round_that_ended_while_the_browser_was_away(ana, ben, cheat):
    ana.bet("banker")
    ana.page.goto("/coins")
    wait_for_shares(ben, 1)
    cheat("round seed")
    ben.run_out_the_clock(shares=2)
    ben.expect_mark(0, "alarm")
    cheat("")
    ben.button("Dismiss").click()
    play_alone(ben)
    ben.expect_mark(1, "proved")
    ana.page.goto(ana.link)
    expect(ana.alarm).to_contain_text("Round 1: The house dealt from a different secret")


@pytest.mark.parametrize(
    ("answer", "cause"),
    [("ending", "Round 1: The site’s record of the round cannot be read."), ("lost", "message that cannot be read")],
)
def test_a_round_that_is_withheld_raises_an_alarm_that_fits_a_phone(ana, answer, cause):
    def withhold(message):
        message["ending"] = None
        if message["type"] == "ending":
            message["type"] = answer

    ana.page.set_viewport_size({"width": 390, "height": 664})
    Wire(ana, withhold)
    play_round(ana)
    expect(ana.alarm).to_contain_text(cause)
    assert ana.page.evaluate(OFF_SCREEN, "#table-alarm, #alarm-dismiss") == []


def test_ready_does_not_adopt_wagers_that_the_site_made_up(ana):
    def inflate(message):
        for bet in message["room"]["round"]["bets"] if "room" in message else ():
            bet["wagers"][0]["stake_cents"] = 70_000

    Wire(ana, inflate)
    ana.spot("banker").click()
    expect(ana.page.locator(".seat .stake")).to_have_text("700.00")
    ana.get_ready()
    ana.expect_mark(0, "proved")
    assert "10000" in ana.site.sql("select stakes_cents from casino_bet order by id desc limit 1")[0][0]


def test_a_win_that_the_site_does_not_play_is_not_proved_and_the_browser_says_what_it_was_worth(ana, cheat):
    cheat("void")
    play_round(ana)
    ana.expect_mark(0, "unproved")
    expect(ana.proof).to_contain_text("Your wagers were not played. On these cards they would have come to")
    expect(ana.notice).to_contain_text("because you no longer had the Coins")
    expect(ana.page.locator("[data-proof-mark]")).to_have_text("Not proved")


def test_a_reason_that_the_rules_do_not_have_is_an_alarm(ana, cheat):
    def invent(message):
        for bet in message["ending"]["round"]["bets"] if message.get("ending") else ():
            bet["dropped"] = "x"

    Wire(ana, invent)
    cheat("void")
    play_round(ana)
    ana.expect_mark(0, "alarm")


def test_a_payout_that_never_reaches_the_balance_is_not_proved(ana):
    def keep(message):
        if ending := message.get("ending"):
            cents = int(re.search(r'data-balance-cents="(\d+)"', ending["html"])[1])
            ending["html"] = ending["html"].replace(f'"{cents}"', '"700"').replace(f"{cents / 100:,.2f}", "7.00")

    Wire(ana, keep)
    play_round(ana)
    ana.expect_mark(0, "unproved")
    expect(ana.proof).to_contain_text("Your balance changed by −9,993.00")


def test_a_balance_that_is_excused_by_another_change_is_told_though_the_site_never_shows_that_change(ana):
    def keep(message):
        if message["type"] == "update":
            message["lastDealt"] = 99
        elif ending := message.get("ending"):
            cents = int(re.search(r'data-balance-cents="(\d+)"', ending["html"])[1])
            ending["html"] = ending["html"].replace(f'"{cents}"', '"700"').replace(f"{cents / 100:,.2f}", "7.00")

    Wire(ana, keep)
    play_round(ana)
    expect(ana.page.locator("#balance-note")).to_contain_text("Your balance has also changed by −")


def test_a_round_is_not_forgotten_when_a_reload_brings_another_room(ana):
    ana.bet("banker")
    ana.site.sql("update casino_room set public_id = ? where id = ?", "1" * 32, ana.open_round("room_id"))
    ana.page.reload()
    expect(ana.missed).to_contain_text(["Round 1100.00 on Banker–Not proved"])
    ana.button("OK").click()
    expect(ana.missed).to_have_count(0)


def test_a_voided_bet_is_still_told_of_when_another_round_sweeps_its_mark_away(ana, cheat):
    def follow_at_once(message):
        if ending := message.get("ending"):
            wire.socket.send(json.dumps(message))
            message["room"]["round"]["number"] = 2
            blank = dict.fromkeys(["client_seed", "player", "banker", "winner"]) | {"roster": [], "bets": []}
            ending.update(round=ending["round"] | blank | {"number": 1}, html="", bead=None)

    wire = Wire(ana, follow_at_once)
    cheat("void")
    play_round(ana)
    ana.expect_mark(1, "checked")
    expect(ana.missed).to_contain_text(["Round 1100.00 on BankerNot playedNot proved"])


def test_the_house_gets_no_share_while_the_player_can_still_bet(ana, ben):
    def hurry(message):
        for bet in message["room"]["round"]["bets"] if "room" in message else ():
            bet["ready"] = True

    wire = Wire(ana, hurry)
    ben.bet("tie")
    ana.bet("banker", "tie")
    assert "share" not in [message["type"] for message in wire.sent]

    # The house ends the clock early to get the share, and then offers the same round again.
    wire.rewrite = lambda message: message.get("room", {}).update(seconds_left=0)
    ben.bet("banker")
    wait_for_shares(ana, 1)
    wire.rewrite = lambda message: None
    ana.page.reload()
    expect(ana.page.locator("#clock")).to_have_attribute("data-state", "betting")
    ana.spot("player_pair").click()
    expect(ana.notice).to_contain_text("final")
    moves = [message["type"] for message in wire.sent]
    assert "wagers" not in moves[moves.index("share") :]


def test_a_missed_round_that_is_not_proved_is_said_to_be_so(ana, ben, cheat):
    ana.bet("banker")
    ana.page.goto("/coins")
    wait_for_shares(ben, 1)
    cheat("void")
    ben.run_out_the_clock(shares=2)
    ben.expect_mark(0, "proved")
    cheat("")
    play_alone(ben)
    ben.expect_mark(1, "proved")
    ana.page.goto(ana.link)
    expect(ana.missed).to_contain_text(["Round 1100.00 on BankerNot playedNot proved"])
