"""The site on a home screen: without a network, and around a phone's notch."""

import pytest

from tests.support.any_language import sit_down
from tests.support.expectations import expect
from tests.support.room_tab import RoomTab

KEPT = """async () => {
  const stores = await Promise.all((await caches.keys()).map((name) => caches.open(name)));
  const requests = await Promise.all(stores.map((store) => store.keys()));
  return requests.flat().map((request) => request.url.replace(location.origin, "")).sort();
}"""
UNTIL_ACTIVE = """async (part) => {
  for (let tries = 0; tries < 600; tries++) {
    const active = (await navigator.serviceWorker.getRegistration())?.active;
    if (active?.state === "activated" && active.scriptURL.includes(part)) return;
    await new Promise((resolve) => setTimeout(resolve, 50));
  }
  throw new Error(`No worker has ${part} in its address`);
}"""
OUTSIDE = """([selector, { top, right, bottom, left }]) => [...document.querySelectorAll(selector)].filter((each) => {
  const box = each.getBoundingClientRect();
  const gaps = [box.top - top, box.left - left, innerWidth - right - box.right, innerHeight - bottom - box.bottom];
  return each.checkVisibility() && Math.min(...gaps) < -0.5;
}).map((each) => each.outerHTML.slice(0, 80))"""


@pytest.fixture
def phone(new_table):
    return new_table(service_workers="allow")


def wait_for_worker(page, part_of_address):
    page.wait_for_load_state()
    page.evaluate(UNTIL_ACTIVE, part_of_address)


def overlap(one, other):
    sides = (("x", "width"), ("y", "height"))
    return all(one[at] < other[at] + other[size] and other[at] < one[at] + one[size] for at, size in sides)


def test_without_a_network_a_plain_page_offers_the_verifier(phone):
    phone.page.goto("/")
    sit_down(page := phone.page)
    phone.play("player")
    wait_for_worker(page, "language=en")
    assert page.evaluate(KEPT) == ["/no-network"]
    page.goto("/bets")
    wait_for_worker(page, "&verifier")
    assert page.evaluate(KEPT) == ["/no-network?verifier", "/verify/offline"]

    page.context.set_offline(True)
    page.goto("/baccarat")
    expect(page.get_by_role("heading")).to_have_text("No connection")
    page.get_by_role("link", name="Open the offline verifier").click()
    for label, value in (("Server seed", "a" * 64), ("Client seed", "mine"), ("Nonce", "0")):
        page.get_by_label(label, exact=True).fill(value)
    phone.button("Verify").click()
    expect(phone.verdict).to_be_visible()

    page.go_back()
    page.context.set_offline(False)
    page.get_by_role("link", name="Try again").click()
    expect(phone.ready().beads).to_have_count(1)


def test_a_form_sent_without_a_network_is_not_sent_later(phone):
    phone.page.goto("/")
    sit_down(page := phone.page)
    page.goto("/fairness")
    wait_for_worker(page, "&verifier")
    commitment = page.locator("[data-commitment]").first.text_content()
    page.reload()
    page.context.set_offline(True)
    phone.button("Rotate and reveal").click()
    expect(page.get_by_role("heading")).to_have_text("No connection")
    page.context.set_offline(False)
    page.get_by_role("link", name="Try again").click()
    expect(phone.button("Rotate and reveal")).to_be_visible()
    expect(page.locator("[data-commitment]").first).to_have_text(commitment)


def test_the_page_follows_the_language_and_the_old_one_is_dropped(phone):
    page = phone.page
    page.goto("/verify")
    wait_for_worker(page, "language=en")
    phone.button("Language").click()
    with page.expect_navigation():
        phone.button("한국어").click()
    wait_for_worker(page, "language=ko")
    assert page.evaluate(KEPT) == ["/no-network"]
    page.context.set_offline(True)
    page.goto("/bets")
    assert (page.locator("html").get_attribute("lang"), page.locator("footer").count()) == ("ko", 0)


def test_a_browser_without_service_workers_plays_all_the_same(phone):
    phone.page.add_init_script("delete Navigator.prototype.serviceWorker")
    phone.sit().play("player")
    assert phone.page.evaluate(KEPT) == []


@pytest.mark.parametrize("place", ["table", "room"])
@pytest.mark.parametrize(
    ("size", "insets"),
    [
        ({"width": 390, "height": 844}, {"top": 47, "right": 0, "bottom": 34, "left": 0}),
        ({"width": 812, "height": 375}, {"top": 0, "right": 44, "bottom": 21, "left": 44}),
    ],
    ids=["upright", "on its side"],
)
def test_the_game_fills_the_safe_area(new_table, place, size, insets):
    table = new_table(viewport=size)
    page = table.page
    page.context.new_cdp_session(page).send("Emulation.setSafeAreaInsetsOverride", {"insets": insets})
    table.sit() if place == "table" else RoomTab(table).make_room("Ana")
    page.evaluate("scrollTo(0, 0)")
    assert page.evaluate(OUTSIDE, [".masthead :is(a, button), [data-spot], .dock :is(button, .chip)", insets]) == []
    last_chip, next_tool = page.locator(".tray .chip").last, page.locator(".dock .scaling")
    assert not overlap(last_chip.bounding_box(), next_tool.bounding_box())
    assert not overlap(page.locator(".meters").bounding_box(), table.button("Squeeze").bounding_box())
    game = page.locator(".game").bounding_box()
    assert game["y"] + game["height"] == pytest.approx(size["height"] - insets["bottom"], abs=1)
    table.button("Menu").click()
    assert page.evaluate(OUTSIDE, ["#menu", insets]) == []
    page.evaluate("document.querySelector('#odds-sheet').showModal()")
    assert page.evaluate(OUTSIDE, ["#odds-sheet", insets]) == []
