"""A tournament on two phones, one of which goes to sleep."""

from tests.support.accessibility import violations
from tests.support.expectations import expect
from tests.support.room_tab import RoomTab, play_round

COUNT_WAKE_LOCKS = """window.wakeLocks = 0;
Object.defineProperty(navigator, "wakeLock", {
  value: { request: async () => (window.wakeLocks++, new EventTarget()) },
});"""
FINISH_ANIMATIONS = "document.getAnimations().forEach((each) => each.finish())"


def expect_hands_left(count, *tabs):
    for tab in tabs:
        expect(tab.page.locator("#hands-left")).to_have_text(str(count))


def test_a_tournament_from_its_start_to_play_again(new_table):
    ana, ben = (RoomTab(new_table()) for _ in range(2))
    ben.page.add_init_script(COUNT_WAKE_LOCKS)
    ana.make_room("Ana")
    ben.join(ana.link, "<b>Ben</b>")
    play_round(ana, ben)
    ben.expect_mark(0, "proved")
    coins = ben.balance()
    assert ben.page.evaluate("wakeLocks") == 1

    ana.button("Room").click()
    ana.button("Start a tournament").click()
    ana.page.locator("#tournament-table").select_option("classic")
    ana.page.locator("#tournament-hands").fill("5")
    ana.button("Start the tournament").click()
    for tab in (ana, ben):
        expect(tab.page.locator(".felt")).to_have_attribute("data-table", "classic")
        expect(tab.page.locator("#own-chips")).to_have_text("Chips 10,000.00")
        expect(tab.page.locator("#purse")).to_be_hidden()
        expect(tab.last_result).to_have_text("–")
        tab.wait_until_present()
        expect(tab.page.locator(".seat[data-away]")).to_have_count(0)
    play_round(ana, ben)
    ben.expect_mark(1, "proved")
    expect(ben.page.locator("#own-place")).to_have_text("1 / 2")
    assert "Coin" not in ben.page.locator("#game").inner_text()
    expect(ben.page.locator("#announcer")).not_to_contain_text("Coin")
    held = int(ben.page.locator("#own-chips").get_attribute("data-chips-cents"))

    ben.set_hidden(True)
    expect(ana.seats.nth(1)).to_contain_text("Away")
    for left in (3, 2, 1):
        play_round(ana)
        expect_hands_left(left, ana)
    ben.set_hidden(False)
    expect(ben.page.locator("#missed-hands")).to_contain_text("3 hands were dealt")
    ben.page.reload()
    ben.wait_until_present()
    expect(ben.page.locator("#own-chips")).to_have_attribute("data-chips-cents", str(held - 300_00))

    ana.page.locator("#tournament-bar").click()
    ana.button("Pause").click()
    expect(ben.state).to_have_text("The host has paused the tournament.")
    ana.button("Resume").click()
    ana.page.keyboard.press("Escape")
    expect(ben.state).to_contain_text("bets are secret")
    expect(ana.page.locator(".seat[data-away]")).to_have_count(0)
    ben.bet("tie")
    ben.get_ready()
    expect(ana.seats.get_by_role("img", name="Ready")).to_have_count(1)
    expect(ana.page.locator(".others [data-cents]")).to_have_count(0)
    play_round(ana)

    for tab in (ana, ben):
        expect(tab.page.locator(".podium")).to_be_visible()
        expect(tab.page.locator("#standings-check")).to_have_attribute("data-standings", "checked")
        expect(tab.page.locator("#race polyline")).to_have_count(2)
        tab.expect_mark(5, "proved")
        expect(tab.alarm).to_be_hidden()
    expect(ben.page.locator("#standings [aria-current] bdi")).to_have_text("<b>Ben</b>")
    assert ben.balance() == coins
    expect(ben.page.locator("#own-result")).to_contain_text("You finished in place")
    places = ben.page.locator("#standings > li > b").all_text_contents()
    expect(ben.page.locator(".race-key .seat-dot")).to_have_text(places)
    ana.page.evaluate(FINISH_ANIMATIONS)
    assert violations(ana.page) == []
    ana.button("Play again").click()
    expect_hands_left(5, ana, ben)
    expect(ben.page.locator("#tournament-sheet")).to_be_hidden()
    expect(ben.cards).to_have_count(0)

    ben.page.goto(f"{ben.page.url}/tournaments/1")
    expect(ben.page.locator("#finding h2")).to_have_text("Checked in your browser")
    expect(ben.page.locator(".podium")).to_be_visible()
    ben.page.evaluate(FINISH_ANIMATIONS)
    assert violations(ben.page) == []

    # The sheet covers the felt's notice, so it must say itself why the host's buttons have stopped working.
    ana.page.locator("#tournament-bar").click()
    ana.site.sql(
        "update accounts_player set session_epoch = 1 where id = "
        "(select player_id from casino_member join casino_room room on room_id = room.id where is_host and code = ?)",
        ana.link.rpartition("/")[2],
    )
    ana.button("Pause").click()
    expect(ana.page.locator("#tournament-error")).to_contain_text("signed out")
