"""Playing at the table without reading a word of it."""

from tests.support.expectations import expect


def sit_down(page):
    page.goto("/baccarat")
    page.evaluate("""localStorage.setItem("ganbate.preferences", '{"speed": "instant"}')""")
    page.locator(".confirm-age button").click()
    page.locator("#deal:not([disabled])").wait_for()


def deal(page):
    page.locator("[data-spot=banker]").click()
    page.locator("#deal").click()
    expect(page.locator("[data-verdict]")).to_be_visible()
