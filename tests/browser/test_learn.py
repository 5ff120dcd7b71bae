from tests.support.expectations import expect


def test_a_miss_made_by_key_shows_on_the_grid_until_progress_is_cleared(table):
    page = table.page
    address = "/learn/dealer?player=16,37,6&banker=6,29"
    cell = page.locator("[data-cell='3-8']")
    page.goto(address)
    page.keyboard.press("2")
    expect(page.locator("[data-correct=false]")).to_contain_text("Banker stands.")
    expect(cell).to_have_attribute("data-state", "missed")
    expect(page.get_by_role("link", name="Deal a new hand")).to_be_focused()
    page.keyboard.press("Enter")
    expect(page.get_by_role("button", name="Player draws")).to_be_visible()
    expect(cell).to_have_attribute("data-state", "missed")

    page.goto("/learn/lessons/points?answer=5")
    page.goto("/learn")
    expect(page.get_by_role("link", name="Continue the lessons")).to_have_attribute(
        "href", page.url + "/lessons/naturals"
    )
    page.on("dialog", lambda dialog: dialog.accept())
    page.get_by_role("button", name="Clear my progress").click()
    expect(page.get_by_role("link", name="Start the lessons")).to_be_visible()
    page.goto(address)
    expect(page.locator("[data-state]", has_text="!")).to_have_count(0)
