from tests.browser.test_everyone import scrolls_sideways
from tests.support.accessibility import violations
from tests.support.expectations import expect
from tests.support.room_tab import RoomTab, play_round


def test_the_open_panel_follows_the_felt_and_drops_odds_that_it_cannot_renew(table):
    page, asked = table.page, []
    page.on("request", lambda sent: "/odds?" in sent.url and asked.append(sent.url))
    table.sit("/baccarat/classic", speed="instant")
    table.play("banker")
    assert asked == []

    page.locator("[data-action=odds]").click()
    page.get_by_role("button", name="Show the odds for the next hand").click()
    figures = page.locator("[data-odds-hand]")
    expect(figures).to_have_attribute("data-odds-hand", "2")
    table.play("banker")
    expect(figures).to_have_attribute("data-odds-hand", "3")

    page.route("**/odds?*", lambda route: route.abort(), times=1)
    table.play("banker")
    expect(figures).to_have_count(0)
    page.locator("#live-odds").get_by_role("button", name="Try again").click()
    expect(figures).to_have_attribute("data-odds-hand", "4")


def test_a_rooms_panel_follows_the_rooms_shoe(new_table):
    ana = RoomTab(new_table(viewport={"width": 360, "height": 640})).make_room("Ana", table="no-commission")
    ana.page.locator("#live-odds summary").click()
    figures = ana.page.locator("[data-odds-hand]")
    expect(figures).to_have_attribute("data-odds-hand", "1")
    play_round(ana)
    expect(figures).to_have_attribute("data-odds-hand", "2")
    assert len(figures.locator("polyline").first.get_attribute("points").split()) == 2
    assert not violations(ana.page)
    assert not scrolls_sideways(ana.page)
