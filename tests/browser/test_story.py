"""The page "Is it fair?", from the table's verdict."""

from tests.browser.test_everyone import faults_on
from tests.support.expectations import expect
from tests.support.room_tab import RoomTab

STORED = "JSON.stringify(Object.entries(localStorage).sort())"


def test_a_deals_story_is_told_truthfully_and_a_pretended_cheat_leaves_no_trace(new_table):
    table = new_table(viewport={"width": 360, "height": 640})
    page = table.page
    table.sit().play("banker")
    table.verdict.get_by_role("link", name="Is it fair?").click()
    expect(page.get_by_role("heading", name="You added a secret of your own")).to_be_visible()
    page.wait_for_load_state()
    table.button("Open the envelope").dblclick()
    expect(page.locator("#finding h2")).to_have_text("Verified in your browser")
    kept, opened = (page.locator(f"#cheat [data-print={name}]") for name in ("kept", "opened"))
    assert kept.inner_html() == opened.inner_html()

    stored, outcome = page.evaluate(STORED), page.locator("#cheat-outcome")
    page.locator("#cheat [data-side] button").last.press("Enter")
    expect(outcome).to_have_text("Caught! The secrets do not give these cards.")
    table.button("Swap the secret").click()
    expect(outcome).to_have_text("Caught! Another secret has another fingerprint.")
    assert kept.inner_html() != opened.inner_html()
    assert faults_on(page) == []
    table.button("Put it all back").click()
    expect(outcome).to_have_attribute("data-caught", "false")
    assert page.evaluate(STORED) == stored

    page.evaluate("localStorage.clear()")
    page.goto("/fair")
    expect(page.locator("#finding h2")).to_have_text("Checked in part")
    expect(page.locator("[data-when=not-kept]")).to_be_visible()
    expect(page.locator("[data-when=kept]:visible, [data-when=added]:visible")).to_have_count(0)

    table.site.sql("update casino_deal set nonce = 7 where player_id = ?", table.player_id)
    page.reload()
    expect(page.locator("#finding h2")).to_have_text("This deal failed the check")
    expect(page.locator("[data-when=cards-differ]")).to_be_visible()
    expect(page.locator("#cheat")).to_be_hidden()


def test_a_rooms_deal_is_verified_only_by_the_browser_that_played_it(table):
    ana, page = RoomTab(table).make_room("Ana"), table.page
    ana.bet("banker")
    ana.get_ready()
    ana.expect_mark(0, "proved")
    page.goto("/fair")
    expect(page.locator("#finding h2")).to_have_text("Verified in your browser")
    expect(page.get_by_text("Your part is in it.")).to_be_visible()
    page.evaluate("localStorage.clear()")
    page.reload()
    expect(page.locator("#finding h2")).to_have_text("Checked in part")
    expect(page.get_by_text("Your part is in it.")).to_be_hidden()
