"""When play in a room is interrupted, an honest server is never accused, and the player is told what they missed."""

import pytest

from ganbate.money import format_signed_coins
from tests.browser.test_everyone import OFF_SCREEN
from tests.support.accessibility import violations
from tests.support.expectations import expect
from tests.support.room_tab import RoomTab, Wire, play_round, shares_in, wait_for_shares
from tests.support.table import Table


@pytest.fixture
def ana(new_table):
    return RoomTab(new_table(viewport={"width": 390, "height": 664})).make_room("Ana")


@pytest.fixture
def ben(ana, new_table):
    return RoomTab(new_table()).join(ana.link, "Ben")


def net_of_last_deal(name, site):
    ((cents,),) = site.sql(
        """select payout_cents - stake_cents from casino_deal where player_id =
        (select player_id from casino_member where name = ? order by id desc limit 1) order by id desc limit 1""",
        name,
    )
    return format_signed_coins(cents)


def own_player(tab):
    return tab.site.sql("select player_id from casino_member order by id desc limit 1")[0][0]


def test_a_program_that_takes_the_wagers_back_raises_no_alarm(ana):
    ana.bet("banker")
    ana.site.sql("update casino_bet set stakes_cents = '[]', by_program = 1 where player_id = ?", own_player(ana))
    ana.run_out_the_clock(shares=1)
    ana.expect_mark(0, "unproved")
    expect(ana.proof).to_contain_text("did not place all of your wagers")


def test_the_free_top_up_works_in_a_room(ana):
    ana.site.sql("update accounts_wallet set balance_cents = 0 where player_id = ?", own_player(ana))
    ana.page.reload()
    ana.button("Free top-up").dblclick()
    expect(ana.page.locator("#announcer")).to_contain_text("Topped up")


def test_a_barred_page_opens_again_when_the_break_ends(ana):
    set_break = "update accounts_wallet set break_until = ? where player_id = ?"
    ana.site.sql(set_break, "2999-01-01 00:00:00", own_player(ana))
    ana.page.reload()
    ana.page.keyboard.press("d")
    expect(ana.notice).to_have_text("No bets can be placed now.")
    ana.site.sql(set_break, None, own_player(ana))
    expect(ana.ready_button).to_be_visible()
    expect(ana.page.locator("[data-barred]")).to_have_count(0)


def test_a_reload_makes_the_wagers_final_and_a_second_tab_does_not(ana):
    second = ana.second_tab()
    ana.bet("banker")
    expect(second.spot("banker")).to_have_attribute("data-stake-cents", "10000")
    ana.set_hidden(True)
    second.bet("tie")
    assert shares_in(ana) == 0
    second.get_ready()
    for tab in (ana, second):
        tab.expect_mark(0, "proved")
    second.bet("player")
    second.page.reload()
    expect(second.state).to_contain_text("became final")
    second.spot("tie").click()
    assert second.stakes() == {"player": 10_000}
    second.get_ready()
    for tab in (ana, second):
        tab.expect_mark(1, "proved")
        expect(tab.alarm).to_be_hidden()
        expect(tab.page.locator("#missed, #balance-note")).to_have_count(2)
        expect(tab.page.locator("#missed:visible, #balance-note:visible")).to_have_count(0)


def test_ready_with_no_chips_can_be_taken_back_until_the_clock_starts(ana):
    ana.get_ready()
    expect(ana.state).to_contain_text("You sit this round out")
    ana.bet("tie")
    expect(ana.state).to_contain_text("your bet cannot change")
    assert shares_in(ana) == 0


def test_a_phone_that_slept_is_told_of_its_own_bet_and_spoils_no_proof(ana, ben):
    play_round(ana, ben, spot="tie")
    ana.expect_mark(0, "proved")
    wire = Wire(ana)
    ana.chip("500").click()
    ana.bet("banker")
    ana.set_hidden(True)
    wait_for_shares(ana, 1)
    expect(ben.seats.first.get_by_role("img", name="Ready")).to_be_visible()
    wire.cut()
    play_round(ben)
    ben.expect_mark(1, "proved")
    expect(ben.seats.first).to_contain_text("Away")
    play_round(ben)
    ben.expect_mark(2, "proved")

    # The old socket stays dead, and only a new one gets through.
    ana.page.clock.install()
    ana.page.clock.pause_at(ana.page.evaluate("Date.now() / 1000 + 5"))
    ana.set_hidden(False)
    ana.page.clock.run_for(1500)
    expect(ana.notice).to_contain_text("Reconnecting")
    wire.mend()
    ana.page.clock.resume()
    net = net_of_last_deal("Ana", ana.site)
    for _before_and_after_a_reload in range(2):
        ana.expect_mark(2, "checked")
        expect(ana.missed).to_have_text([f"Round 2500.00 on Banker{net}Proved"])
        expect(ana.last_result).to_have_text(net)
        assert (ana.page.evaluate(OFF_SCREEN, "#missed"), violations(ana.page)) == ([], [])
        expect(ana.page.locator("#balance-note, #table-alarm").locator("visible=true")).to_have_count(0)
        ana.page.reload()
    ana.button("OK").click()
    expect(ana.page.locator("#missed")).to_be_hidden()
    play_round(ana, ben)
    ana.expect_mark(3, "proved")


def test_a_seat_that_lost_its_connection_is_left_out_by_name_and_comes_back_by_itself(ana, ben):
    wire = Wire(ben)
    ben.bet("tie")
    wire.cut()
    play_round(ana)
    ana.run_out_the_clock(shares=1)
    ana.expect_mark(0, "unproved")
    expect(ana.proof).to_contain_text("shuffled without Ben")
    play_round(ana)
    ana.expect_mark(1, "proved")
    wire.mend()
    ben.expect_mark(1, "checked")
    expect(ben.missed).to_contain_text(["100.00 on TieNot playedNot proved"])
    expect(ben.last_result).to_have_text("Not played")
    assert (ben.stakes(), ben.balance()) == ({}, 1_000_000)
    expect(ben.state).to_have_text("Put a chip on a spot. The first starts the clock.")
    play_round(ana, ben)
    for tab in (ana, ben):
        tab.expect_mark(2, "proved")
        expect(tab.alarm).to_be_hidden()
        expect(tab.missed).to_have_count(0)


def test_a_seat_that_is_given_up_still_sends_its_share(ana, ben):
    ben.bet("tie")
    ben.host_move("Leave my seat")
    play_round(ana)
    ana.expect_mark(0, "proved")


def test_wagers_whose_answer_was_lost_raise_no_alarm(ana):
    wire = Wire(ana)
    ana.bet("banker")
    wire.holds_heard = True
    ana.spot("tie").click()
    ana.set_hidden(True)
    wait_for_shares(ana, 1)
    ana.run_out_the_clock()
    ana.set_hidden(False)
    wire.mend()
    ana.expect_mark(0, "proved")
    ((balance_cents,),) = ana.site.sql("select balance_cents from casino_deal order by id desc limit 1")
    expect(ana.page.locator("#balance")).to_have_attribute("data-balance-cents", str(balance_cents))
    assert (ana.stakes(), ana.open_round("closes_at")) == ({}, None)


def test_a_change_that_a_slow_link_delivers_after_the_clock_raises_no_alarm(ana):
    wire = Wire(ana)
    ana.bet("banker")
    wire.holds_sent = True
    ana.spot("tie").click()
    ana.run_out_the_clock()
    ana.expect_mark(0, "unproved")
    wire.deliver()
    expect(ana.notice).to_contain_text("too late")
    expect(ana.alarm).to_be_hidden()
    assert (ana.stakes(), ana.open_round("closes_at")) == ({}, None)


def test_a_deal_at_the_table_in_another_tab_is_told_and_costs_no_proof(ana):
    ana.bet("banker")
    table = Table(ana.page.context.new_page(), ana.site).open()
    table.play("tie")
    expect(ana.page.locator("#balance-note")).to_contain_text(net_of_last_deal("Ana", ana.site))
    ana.get_ready()
    ana.expect_mark(0, "proved")


def test_another_browser_takes_the_seat_over_without_an_alarm(ana, new_table):
    other = RoomTab(new_table())
    other.page.context.add_cookies(ana.page.context.cookies())
    other.page.goto(ana.link)
    other.spot("tie").click()
    expect(other.notice).to_contain_text("another browser")
    other.button("Play here").click()
    other.take_seat("Ana")
    expect(ana.button("Play here")).to_be_visible()
    play_round(other)
    other.expect_mark(0, "proved")
    ana.expect_mark(0, "unproved")
    expect(ana.proof).to_contain_text("did not place all of your wagers")
