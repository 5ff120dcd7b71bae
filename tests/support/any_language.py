"""Playing at the table without reading a word of it."""

from tests.support.expectations import expect
from tests.support.table import storing


def sit_down(page):
    # The table reads its preferences as it loads, and the age check does not load it again.
    with page.add_init_script(storing({"speed": "instant"})):
        page.goto("/baccarat")
    page.locator(".confirm-age button").click()
    page.locator("#deal:not([disabled])").wait_for()


def deal(page):
    page.locator("[data-spot=banker]").click()
    page.locator("#deal").click()
    expect(page.locator("[data-verdict]")).to_be_visible()
