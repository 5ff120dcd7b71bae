"""The table seats a new guest without loading the page again."""

import pytest

from tests.support.expectations import expect
from tests.support.table import Table

WHAT_IS_SHOWN = """() => [
  ...[...document.querySelectorAll("header, main > :not(#announcer, script)")].map((part) => part.innerText),
  ...[...document.querySelectorAll("#menu a:not([hidden])")].map((link) => link.href),
]"""


def confirm(table):
    table.button("I am 18 or over").click()


def count_players(table):
    return table.site.sql("select count(*) from accounts_player")[0][0]


@pytest.mark.parametrize("path", ["/baccarat", "/baccarat/classic"])
def test_the_page_becomes_what_a_reload_would_show(table, path):
    table.open_with(path, {})
    table.spot("banker").click()
    table.page.evaluate("window.isFirstLoad = true")
    confirm(table)
    table.ready().wait_for_socket().page.locator(".seed-strip summary").click()
    assert table.page.evaluate("window.isFirstLoad")
    seated = table.page.evaluate(WHAT_IS_SHOWN)
    table.open(path).wait_for_socket().page.locator(".seed-strip summary").click()
    assert table.page.evaluate(WHAT_IS_SHOWN) == seated


@pytest.mark.parametrize("path", ["/baccarat", "/baccarat/classic"])
def test_the_first_deal_is_witnessed_stored_and_counted(table, path):
    table.open_with(path, {})
    confirm(table)
    table.ready().play("banker")
    (bead,) = table.stored_beads("classic" if path.endswith("classic") else "single-deck")
    assert [bead["id"]] == table.settled_ids()
    owner, notes = table.page.evaluate("['owner', 'witness'].map((key) => JSON.parse(localStorage[`ganbate.${key}`]))")
    assert (notes[-1]["owner"], notes[-1]["chosenHere"], len(notes[-1]["deals"])) == (owner, True, 1)
    wagered = table.page.locator("[data-visit=wagered]")
    wagered.scroll_into_view_if_needed()
    expect(wagered).not_to_have_text("0.00")
    table.button("Reset this visit").click()
    expect(wagered).to_have_text("0.00")
    expect(table.page.locator("#table-alarm")).to_be_hidden()


def test_a_lost_request_says_so_and_a_double_click_on_a_slow_link_makes_one_guest(table):
    before = count_players(table)
    table.page.goto("/baccarat")
    table.page.route("**/confirm-age", lambda route: route.abort(), times=1)
    confirm(table)
    expect(table.notice).to_contain_text("cannot be reached")
    table.slow_down(200)
    table.button("I am 18 or over").dblclick()
    expect(table.ready().notice).to_be_empty()
    assert count_players(table) == before + 1


def test_a_tab_left_at_the_age_check_joins_the_guest_of_another_tab(table, site):
    table.page.goto("/baccarat")
    other = Table(table.page.context.new_page(), site).sit()
    other.play("tie")
    table.page.bring_to_front()
    confirm(table)
    assert table.ready().player_id == other.player_id
    expect(table.beads).to_have_count(1)


def test_the_news_that_a_sign_in_ended_goes_when_a_new_guest_sits_down(table):
    table.sit().play("tie")
    table.page.context.clear_cookies(name="ganbate_session")
    table.deal_button.click()
    news = table.page.get_by_text("no longer signed in here")
    expect(news).to_be_visible()
    table.page.wait_for_load_state()
    confirm(table)
    table.ready()
    expect(news).to_be_hidden()
    expect(table.beads).to_have_count(0)
    table.play("tie")
    expect(table.page.locator("#table-alarm")).to_be_hidden()
