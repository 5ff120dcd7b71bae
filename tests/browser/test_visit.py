from tests.support.expectations import expect


def wagered(table):
    return table.page.locator("[data-visit=wagered]")


def test_the_visit_follows_deals_runs_reloads_and_tabs_and_is_reset_in_all(table, second_tab):
    table.sit()
    other = second_tab()
    table.play("tie")
    wagered(table).scroll_into_view_if_needed()
    for tab in (table, other):
        expect(wagered(tab)).to_have_text("100.00")
    table.set_up_run(120)
    table.button("Start").click()
    for tab in (table, other):
        expect(wagered(tab)).to_have_text("220.00")
    assert wagered(other.open()).inner_text() == "220.00"

    other.button("Reset this visit").click()
    for tab in (table, other):
        expect(wagered(tab)).to_have_text("0.00")
    expect(other.button("Reset this visit")).to_be_focused()
    expect(other.page.locator("[data-luck=wagered]")).to_have_text("220.00")

    other.page.route("**/reset-visit", lambda route: route.abort(), times=1)
    other.button("Reset this visit").click()
    expect(other.page.locator("#visit-error")).to_contain_text("cannot be reached")
    other.page.context.clear_cookies(name="ganbate_session")
    other.button("Reset this visit").click()
    expect(other.page.get_by_role("button", name="I am 18")).to_be_visible()
