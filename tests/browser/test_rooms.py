"""Friends in a room: playing, watching and hosting."""

import json
from statistics import median

import pytest

from tests.browser.test_everyone import OFF_SCREEN, TOO_SMALL, scrolls_sideways
from tests.support.accessibility import violations
from tests.support.expectations import expect
from tests.support.hosting import changed
from tests.support.room_tab import RoomTab, play_round


@pytest.fixture
def tab(new_table):
    return lambda **options: RoomTab(new_table(**options))


@pytest.mark.slow
def test_three_players_and_a_watcher_see_the_same_rounds(tab):
    ana = tab().make_room("Ana")
    ben, cy, watcher = tab().join(ana.link, "<b>Ben</b>"), tab().join(ana.link, "美美"), tab().join(ana.link)
    players = [ana, ben, cy]
    for each in (*players, watcher):
        expect(each.seats.locator("bdi")).to_have_text(["Ana", "<b>Ben</b>", "美美"])
    for number in range(3):
        for player, spot in zip(players, ("banker", "player", "tie"), strict=True):
            player.bet(spot)
        expect(watcher.page.locator(".others [data-cents='10000']")).to_have_count(3)
        expect(ana.spot("player").locator(".others [data-seat='2']")).to_be_visible()
        expect(watcher.page.locator("#clock")).to_have_attribute("data-state", "betting")
        ana.get_ready()
        expect(ana.state).to_have_text("Your wagers are final. Waiting for the others.")
        expect(watcher.seats.get_by_role("img", name="Ready")).to_have_count(1)
        ben.get_ready()
        cy.get_ready()
        for each in (*players, watcher):
            each.expect_mark(number, "checked" if each is watcher else "proved")
            assert each.shown_cards() == ana.shown_cards()
            expect(each.beads).to_have_count(number + 1)
            expect(each.alarm).to_be_hidden()
    nets = [net for (net,) in ana.site.sql("select net_cents from casino_member order by id desc limit 3")][::-1]
    assert [player.balance() for player in players] == [1_000_000 + net for net in nets]
    watcher.spot("tie").click()
    expect(watcher.notice).to_have_text("Sit down to bet.")
    assert "guest-" not in watcher.page.content()

    ben.button("React").click()
    ben.button("Good luck!").click()
    expect(watcher.seats.nth(1)).to_contain_text("Good luck!")
    latecomer = tab().join(ana.link, "Dee")
    expect(latecomer.beads).to_have_count(3)
    assert latecomer.shown_cards() == ana.shown_cards()

    ana.beads.last.click()
    expect(ana.page.locator("#finding h2")).to_have_text("Proved in your browser")
    assert violations(ana.page) == []
    ana.page.get_by_role("link", name="Verify step by step").click()
    expect(ana.page.locator("main")).to_contain_text("matches")


def test_a_squeeze_is_not_spoiled_and_the_next_round_does_not_wait_for_it(tab):
    ana = tab().make_room("Ana", squeeze=True)
    ben = tab().join(ana.link, "Ben")
    play_round(ana, ben)
    ben.expect_mark(0, "proved")
    expect(ana.page.locator(".squeeze-card")).to_be_visible()
    expect(ana.state).to_have_text("No more bets.")
    before = ana.page.locator("#seats, #purse, #roads, #tally, #proof-line").all_inner_texts()
    ben.button("React").click()
    ben.button("Ouch!").click()
    ben.bet("tie")
    expect(ana.page.locator("#clock")).to_have_attribute("data-state", "betting")
    assert ana.page.locator("#seats, #purse, #roads, #tally, #proof-line").all_inner_texts() == before
    assert (ana.balance(), ana.verdict.count(), ana.beads.count()) == (1_000_000, 0, 0)
    expect(ana.state).to_have_text("The next round has begun.")
    ana.button("Show all").click()
    ana.expect_mark(0, "proved")
    expect(ana.seats.nth(1)).to_contain_text("Ouch!")
    ben.get_ready()
    ana.get_ready()
    ana.expect_mark(1, "proved")


def test_a_player_who_falls_a_round_behind_keeps_the_seats_and_reads_their_own_verdict(tab):
    ana = tab().make_room("Ana", squeeze=True)
    ben = tab().join(ana.link, "Ben")
    play_round(ana, ben)
    ben.expect_mark(0, "proved")
    own_cards = ben.shown_cards()
    play_round(ben)
    expect(ana.state).to_have_text("The next round has begun.")
    ben.run_out_the_clock(shares=2)
    ben.expect_mark(1, "proved")
    ana.page.clock.install()
    ana.page.clock.pause_at(ana.page.evaluate("Date.now() / 1000 + 5"))
    ana.button("Show all").click()
    ana.expect_mark(0, "proved")
    assert (ana.shown_cards(), ana.verdict.count()) == (own_cards, 1)
    expect(ana.seats.locator("bdi")).to_have_text(["Ana", "Ben"])
    ana.page.clock.resume()
    ana.expect_mark(1, "proved")


def test_a_latecomer_is_told_to_wait_only_until_the_next_round(tab):
    ana = tab().make_room("Ana")
    ana.bet("banker")
    ben = tab().join(ana.link, "Ben")
    ben.spot("tie").click()
    expect(ben.notice).to_contain_text("began without you")
    ana.get_ready()
    ben.expect_mark(0, "checked")
    expect(ben.notice).to_be_empty()


def test_the_host_removes_a_seat_replaces_the_link_and_closes_the_room(tab):
    ana = tab().make_room("Ana")
    ben, cy = tab().join(ana.link, "Ben"), tab().join(ana.link, "Cy")
    play_round(ana, ben, cy)
    ben.expect_mark(0, "proved")
    balance = ben.balance()
    ana.host_move("Remove Cy")
    expect(cy.state).to_contain_text("removed your seat")
    expect(ben.notice).to_have_text("Cy was removed from the room.")
    ana.host_move("Replace the link")
    expect(ben.notice).to_contain_text("This room has a new link.")
    expect(cy.notice).to_contain_text("link has been replaced")
    expect(cy.state).to_be_empty()
    expect(cy.page.locator("#clock b")).to_have_text("–")
    expect(ben.page).not_to_have_url(ana.link)
    expect(ben.page.locator(f"a[href*='{ana.link.rsplit('/', 1)[1]}']")).to_have_count(0)
    assert cy.page.reload().status == 404
    ben.page.goto(ana.link)
    expect(ben.page).to_have_url(ana.page.url)

    ana.host_move("Leave my seat")
    expect(ben.notice).to_contain_text("You are now the host.")
    expect(ana.notice).to_have_text("Ben is now the host.")
    ben.bet("tie")
    ben.host_move("Close the room")
    expect(ben.notice).to_contain_text("the room was closed")
    expect(ana.state).to_have_text("This room has been closed.")
    assert (ben.balance(), ben.stakes()) == (balance, {})
    expect(ben.alarm).to_be_hidden()
    ben.button("Room").click()
    expect(ben.button("Copy the link")).to_be_hidden()
    ben.page.locator("#room-sheet").get_by_role("link", name="A new room").click()
    expect(ben.page.get_by_label("Time to bet")).to_have_value("60")


def test_a_refused_name_or_wager_is_explained_and_an_ended_sign_in_is_told(tab):
    ana = tab().make_room("Ana")
    ben = tab().join(ana.link)
    ben.button("Sit down").click()
    ben.page.get_by_label("Your name in this room").fill(" ana ")
    ben.button("Take the seat").click()
    expect(ben.page.locator("#sit-error")).to_contain_text("has that name")
    ben.take_seat("Ben")
    ((player_id,),) = ben.site.sql("select player_id from casino_member order by id desc limit 1")
    ben.site.sql(
        """update accounts_wallet set limits = '{"wagers": [15000, null, null]}' where player_id = ?""", player_id
    )
    ben.bet("banker")
    ben.spot("tie").click()
    expect(ben.notice).to_contain_text("daily limit on wagers")
    expect(ben.spot("tie")).to_have_attribute("data-stake-cents", "0")
    ben.site.sql("update accounts_player set session_epoch = 1 where id = ?", player_id)
    ben.get_ready()
    expect(ben.notice).to_contain_text("signed out")


@pytest.mark.parametrize(("width", "height"), [(1440, 760), (390, 844), (390, 664)])
def test_a_room_fits_the_screen_and_breaks_no_rule_of_access(tab, width, height):
    ana = tab(viewport={"width": width, "height": height}, has_touch=True).make_room("Wolfeschlegelste")
    play_round(ana)
    ana.expect_mark(0, "proved")
    assert ana.page.evaluate(OFF_SCREEN, "#clock, .seat, [data-hand], [data-spot], [data-felt-road], #deal") == []
    assert (ana.page.evaluate(TOO_SMALL), scrolls_sideways(ana.page), violations(ana.page)) == ([], False, [])
    ana.button("Room").click()
    assert violations(ana.page) == []


def test_a_round_restyles_only_a_small_part_of_the_page(tab, browser):
    """If one selector goes on past `:has()` and ends in `*` or the like, Chromium restyles everything each time."""
    ana = tab(viewport={"width": 390, "height": 844}).make_room("Ana")
    browser.start_tracing(page=ana.page, categories=["devtools.timeline"])
    try:
        play_round(ana)
        ana.expect_mark(0, "proved")
    finally:
        events = json.loads(browser.stop_tracing())["traceEvents"]
    restyled = [event["args"].get("elementCount", 0) for event in events if event["name"] == "UpdateLayoutTree"]
    # This takes the median, because the one change that brings a court card has hundreds of parts to style.
    assert 0 < median(restyled) < ana.page.locator("*").count() / 5


def test_without_scripts_a_room_says_what_it_needs_even_while_a_screen_shows_a_round(tab):
    def veil(route):
        answer = route.fetch()
        route.fulfill(response=answer, body=changed(answer.text(), {'class="table-page"': 'class="table-page veiled"'}))

    link = tab().make_room("Ana").link
    plain = tab(java_script_enabled=False)
    plain.page.route(link, veil)
    plain.page.goto(link)
    assert "Rooms need JavaScript" in plain.page.locator("main").inner_text()
    expect(plain.spot("banker")).to_be_hidden()
