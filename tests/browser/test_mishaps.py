"""When something goes wrong, the table says what did, and recovers by itself."""

import re

import pytest

from tests.support.expectations import expect
from tests.support.programs import eventually


def set_suspended(table, suspended):
    table.site.sql("update accounts_player set is_suspended = ? where id = ?", suspended, table.player_id)


def wait_until_turned_away(table):
    """The page reports the second refusal of its socket, and has done so by the time that it tries again."""
    for _ in range(3):
        table.page.wait_for_event("websocket")


@pytest.mark.parametrize(("reaches_server", "told"), [(True, "100 deals, net"), (False, "No run is going")])
def test_a_socket_that_drops_just_after_start(table, second_tab, reaches_server, told):
    """The other tab is the first to hear how the run ended, and this one is told all the same."""

    def drop_at_start(socket):
        server = socket.connect_to_server()
        ends.append((socket, server))
        socket.on_message(lambda text: ('"start"' in text and not reaches_server) or server.send(text))
        server.on_message(lambda text: '"dealt"' in text or socket.send(text))

    ends = []
    table.page.route_web_socket("**/socket*", drop_at_start)
    # At this width auto-bet's sheet covers the felt, and so the notice.
    table.page.set_viewport_size({"width": 1000, "height": 720})
    table.sit()
    second_tab()
    table.set_up_run(500)
    table.button("Start").click()
    expect(table.notice).to_contain_text("Waiting for the table")
    eventually(lambda: len(table.settled_ids()) == 100 * reaches_server)
    for end in ends[0]:
        end.close()
    expect(table.notice).to_contain_text(told)
    expect(table.page.get_by_role("dialog")).to_be_hidden()
    expect(table.beads).to_have_count(100 * reaches_server)


def test_a_suspension_ends_a_run_by_name_and_the_table_comes_back_when_it_is_lifted(table, second_tab):
    table.reconnect_quickly().sit(speed="fast").set_up_run(100)
    table.button("Start").click()
    expect(table.button("Stop")).to_be_visible()
    set_suspended(table, True)
    expect(table.notice).to_contain_text(re.compile("ended: the staff suspended this account. [0-9]+ deal"))
    wait_until_turned_away(table)
    assert table.notice.text_content().count("suspended") == 1
    other = second_tab()
    expect(other.page.locator("[data-barred]")).to_be_visible()
    expect(other.page.locator("#dealer-line")).to_be_empty()
    wait_until_turned_away(other)
    assert other.page.locator("#game").text_content().count("suspended") == 1
    # Each tab reconnects in its own time, and a run needs this one's new socket.
    table.page.evaluate("window.isUpdated = false")
    set_suspended(table, False)
    expect(other.page.locator("[data-barred]")).to_have_count(0)
    expect(table.wait_for_socket().notice).not_to_contain_text("The staff")
    table.set_up_run(1)
    table.button("Start").click()
    expect(table.notice).to_contain_text("every deal was played")


def test_signing_up_in_another_tab_ends_a_run_by_name(table, second_tab):
    table.sit(speed="fast").set_up_run(100)
    table.button("Start").click()
    expect(table.button("Stop")).to_be_visible()
    second_tab().sign_up()
    expect(table.notice).to_contain_text("Your last run ended: your sign-in changed")
    expect(table.notice).not_to_contain_text("signed out")


def test_a_deal_that_hangs_says_so_and_no_hint_erases_it(table):
    held = []
    table.sit().spot("tie").click()
    table.page.route("**/baccarat", lambda route: held.append(route))
    table.deal_button.click()
    expect(table.notice).to_contain_text("Waiting for the table")
    held[0].abort()
    expect(table.notice).to_contain_text("The connection dropped")
    table.page.keyboard.press("m")
    expect(table.notice).to_contain_text(re.compile("The connection dropped.*Sound is on"))
    expect(table.notice).to_have_text(re.compile("The connection dropped.*twice.$"))
    table.page.unroute("**/baccarat")
    expect(table.verdict).to_be_visible()
    expect(table.notice).to_be_empty()


@pytest.mark.parametrize("status", [429, 500])
def test_a_first_seed_that_fails_is_tried_again(table, status):
    table.page.route("**/first-seed", lambda route: route.fulfill(status=status, content_type="text/plain", body="No."))
    table.page.goto("/baccarat")
    table.page.get_by_role("button", name="I am 18").click()
    expect(table.notice).to_contain_text("keeps trying. No.")
    table.page.unroute("**/first-seed")
    table.ready()
    expect(table.notice).to_be_empty()
    table.play("tie")


def test_a_tab_of_an_earlier_player_does_nothing_to_the_next(table, new_table):
    other = new_table().sit()
    other.play("tie")
    table.without_socket().sit().page.context.add_cookies(other.page.context.cookies())
    table.button("Clear roads").click()
    table.button("Clear for good").click()
    expect(table.beads).to_have_count(1)
    expect(other.open().beads).to_have_count(1)
