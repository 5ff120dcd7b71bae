"""Screens, fingers and assistive technology."""

import pytest

from tests.support.accessibility import violations
from tests.support.table import six_cards

SCREENS = [
    (1440, 900),
    (1440, 760),
    (1366, 768),
    (820, 1180),
    (390, 844),
    (390, 664),
    (360, 640),
    (844, 390),
    (640, 360),
]
DESKTOP, SMALL_PHONE = {"width": 1440, "height": 900}, {"width": 360, "height": 640}
PAGES = ["/baccarat/eight-deck", "/baccarat/rules", "/house-edge", "/coins", "/fair", "/fairness", "/verify", "/bets"]
PAGES += ["/verify?server_seed=odd&client_seed=a&nonce=0", "/verify?nonce=x", "/bets?result=win", "/no-such-page"]
PAGES += ["/", "/scoreboard", "/lab/shoes", "/verify/example"]
PAGES += ["/account", "/account/sign-in", "/account/sign-up", "/account/reset", "/responsible-play"]
PAGES += ["/lab/results?deals=20&strategy=flat&strategy=labouchere&strategy=every+1+wins+reset", "/lab?runs=x"]
PAGES += ["/lab?strategy=after+BBB+player|every+1+wins+reset|each_shoe&edit=show"]
PAGES += ["/join", "/screen", "/rooms", "/rooms/none", "/strategies", "/strategies?strategy=every+1+wins+reset&name=A"]
LEARNING = ["/learn", "/learn/lessons/memory-aid", "/learn/dealer?player=16,37,6&banker=6,29", "/learn/drills/roads"]
FIXTURES = "[data-hand], .slot, [data-spot], .tray label, .dock .tool, #deal, .boards, .seed-strip"

OFF_SCREEN = """selector => [...document.querySelectorAll(selector)].filter((element) => {
  const box = element.getBoundingClientRect();
  return !box.width || box.left < 0 || box.top < 0 || box.right > innerWidth || box.bottom > innerHeight;
}).map((element) => element.outerHTML.slice(0, 90))"""

# A link within a sentence is exempt, as in WCAG; a checkbox is measured with its label.
TOO_SMALL = """() => [...document.querySelectorAll("a, button, input, select")].filter((element) => {
  const box = (element.closest(".choice") ?? element).getBoundingClientRect();
  return box.width && getComputedStyle(element).display !== "inline" && Math.min(box.width, box.height) < 43.99;
}).map((element) => element.outerHTML.slice(0, 90))"""

SMALL_TEXT = """() => [...document.body.querySelectorAll("*")].flatMap((each) => {
  const scale = each.getScreenCTM?.()?.a ?? 1;
  const size = parseFloat(getComputedStyle(each).fontSize) * scale;
  const hasText = [...each.childNodes].some((node) => node.nodeType === Node.TEXT_NODE && node.data.trim());
  const isShown = each.checkVisibility() && !each.closest(".unseen");
  return hasText && isShown && size && size < 9.99 ? [`${size} px: ${each.outerHTML.slice(0, 70)}`] : [];
})"""
BOXES = """selector => [...document.querySelectorAll(selector)].map((element) => {
  const {x, y, width, height} = element.getBoundingClientRect();
  return [x, y, width, height];
})"""


def on_screen(new_table, width, height):
    return new_table(viewport={"width": width, "height": height}, has_touch=True)


def scrolls_sideways(page):
    return page.evaluate("document.documentElement.scrollWidth > innerWidth")


@pytest.mark.parametrize(("width", "height"), SCREENS)
def test_the_game_fits_the_screen_and_never_shifts(new_table, width, height):
    table = on_screen(new_table, width, height)
    page = table.page
    # A pair adds a long amount to the verdict.
    table.sit_before(lambda hands: six_cards("tie")(hands) and hands.player.cards[0] % 13 == hands.player.cards[1] % 13)
    before = page.evaluate(BOXES, FIXTURES)
    table.chip("1,000").click()
    table.play("tie", "player", "player_bonus", "player_pair", "perfect_pair", "either_pair", "banker_pair")
    page.mouse.move(0, 0)
    together = "[data-card], [data-verdict], [data-spot], .tray label, [data-balance-cents], #deal, .dock .tool"
    together += ", .tools .tool, [data-felt-road], .meter"
    assert page.evaluate(OFF_SCREEN, together) == []
    assert page.evaluate(BOXES, FIXTURES) == before
    assert page.evaluate(TOO_SMALL) == []
    assert not scrolls_sideways(page)


def test_the_top_up_fits_the_narrowest_masthead_and_dock(new_table):
    table = on_screen(new_table, 360, 640).sit()
    table.set_balance(99_999)
    for path in ("/baccarat", "/coins"):
        table.page.goto(path)
        assert table.page.evaluate(OFF_SCREEN, ".brand, #purse .top-up, .balance, .language-button, .menu-button") == []


def faults_on(page, within=":root"):
    return violations(page, within=within) + page.evaluate(TOO_SMALL) + [page.url] * scrolls_sideways(page)


@pytest.mark.parametrize("size", [DESKTOP, SMALL_PHONE], ids=["desktop", "phone"])
def test_the_table_and_its_sheets_are_accessible(new_table, size):
    table = on_screen(new_table, **size)
    page, faults = table.page, []

    def inspect(within=":root"):
        faults.extend(faults_on(page, within))

    page.goto("/baccarat")
    inspect()
    table.sit(squeeze=True).spot("player").click()
    table.deal_button.click()
    table.button("Turn the card over").wait_for()
    inspect()
    page.keyboard.press("Escape")
    table.verdict.wait_for()
    for _ in range(8):
        table.play("tie")
    inspect()
    for opener in ("Exact", "Odds", "Clear roads", "Settings"):
        table.button(opener).click()
        inspect("dialog[open]")
        page.keyboard.press("Escape")
    table.button("Auto").click()
    for mode in ("Preset", "Simple", "System", "Custom"):
        page.get_by_role("radio", name=mode, exact=True).check()
        inspect("dialog[open]")
    page.get_by_label("Save these rules as").fill("Mine")
    table.button("Save").click()
    table.button("Dry run").click()
    page.locator(".dry-run").wait_for()
    inspect()
    page.keyboard.press("Escape")
    page.keyboard.press("?")
    inspect("dialog[open]")
    assert faults == []


@pytest.mark.slow
def test_every_page_is_accessible(new_table):
    table = on_screen(new_table, **SMALL_PHONE).sit()
    page, faults = table.page, []
    for _ in range(9):
        table.play("tie")
    table.set_up_run(1)
    page.get_by_role("radio", name="Custom").check()
    page.get_by_label("Save these rules as").fill("Mine")
    table.button("Save").click()
    table.button("Load Mine").wait_for()
    table.sign_up()
    page.goto("/fairness")
    page.get_by_label("New client seed").fill("W" * 64)
    page.get_by_role("button", name="Rotate").click()
    table.open().play("tie")
    for url in [*PAGES, *LEARNING, f"/bets/{table.settled_ids()[0]}"]:
        page.goto(url)
        faults += faults_on(page) + (page.evaluate(SMALL_TEXT) if url in PAGES else [])
        page.set_viewport_size(DESKTOP)
        faults += faults_on(page)
        page.set_viewport_size(SMALL_PHONE)
    assert faults == []


def test_a_shoe_table_is_accessible_and_fits_a_small_phone(new_table):
    table = new_table(viewport={"width": 360, "height": 640}, reduced_motion="reduce")
    # A Dragon 7 adds a remark to the verdict.
    table.sit_before(lambda hands: six_cards("banker")(hands) and hands.banker.points == 7, "/baccarat/dragon-panda")
    table.play("banker")
    assert table.page.locator("#burnt").is_visible()
    assert violations(table.page) == []
    assert not scrolls_sideways(table.page)
    assert table.page.evaluate(
        "(strip => strip.scrollWidth <= strip.clientWidth)(document.querySelector('.shoe-state'))"
    )
