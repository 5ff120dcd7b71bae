"""Every word that a player meets is marked for translation, and each language fits the screen."""

import re
import sys

import pytest

from tests.browser.test_everyone import PAGES, scrolls_sideways
from tests.support.any_language import deal, sit_down
from tests.support.expectations import expect
from tests.support.programs import serving

# This runs in every page, and keeps each text that is ever shown or spoken, however briefly.
COLLECT = """
const SAID = ["aria-label", "title", "alt", "placeholder", "data-name", "data-outcome"];
const NO_WORDS = /Ganbate|UTC|SHA-?256|HMAC|JSON|API|https?:\\S+|\\S+@\\S+|guest-\\w+|\\b[0-9a-f]{8,}\\b/g;
const isData = (element) => element?.closest("script, style, noscript, code, kbd, textarea, [translate=no], [lang=en]");
const keep = (text, element) => {
  const words = text?.replace(NO_WORDS, "");
  if (/[A-Za-z]{2,}/.test(words ?? "") && !isData(element)) console.debug(`Unmarked: ${text.trim().slice(0, 100)}`);
};
const look = (node) => {
  if (node.nodeType === Node.TEXT_NODE) keep(node.data, node.parentElement);
  for (const name of SAID) keep(node.getAttribute?.(name), node);
  node.childNodes.forEach(look);
};
new MutationObserver((changes) => {
  for (const { type, target, addedNodes } of changes) (type === "childList" ? addedNodes : [target]).forEach(look);
}).observe(document, { subtree: true, childList: true, characterData: true, attributeFilter: SAID });
"""
CUT_OFF = """() => [...document.querySelectorAll(".button, .tool, .spot-name, .spot-price, .hand-name, .meter")]
  .filter((each) => each.checkVisibility() && each.clientWidth && !each.closest(".unseen"))
  .filter((each) => each.scrollWidth > each.clientWidth + 1 || each.getBoundingClientRect().right > innerWidth)
  .map((each) => each.textContent.trim())"""


@pytest.fixture(scope="module")
def pseudo_origin(tmp_path_factory):
    command = (sys.executable, "-m", "tests.support.pseudo_language", "serve", "--port", "0")
    with serving(tmp_path_factory.mktemp("pseudo"), command=command) as origin:
        yield origin


def open_room(page, name):
    page.goto("/rooms")
    page.locator("main form button.primary").click()
    take_seat(page, name)
    expect(page.locator("#room-sheet")).to_be_visible()
    page.keyboard.press("Escape")


def take_seat(page, name):
    page.locator("#seat-name").fill(name)
    page.locator("#sit-form .primary").click()
    expect(page.locator("#deal")).to_be_visible()


def play_a_tournament(page):
    """Start one, play a hand, and end it early."""
    for control in ("[data-action=room]", "#open-tournament", "#tournament-start"):
        page.locator(control).click()
    expect(page.locator("#hands-left")).to_have_text("10")
    deal(page)
    expect(page.locator("#hands-left")).to_have_text("9")
    for control in ("#tournament-bar", "#tournament-end", "[data-tournament-move=end-tournament]"):
        page.locator(control).click()
    expect(page.locator(".podium")).to_be_visible()


@pytest.mark.slow
def test_a_pseudo_language_finds_no_unmarked_text(browser, pseudo_origin):
    unmarked = set()
    with browser.new_context(base_url=pseudo_origin, locale="ko", service_workers="block") as context:
        context.add_init_script(COLLECT)
        context.on("console", lambda line: line.text.startswith("Unmarked") and unmarked.add(line.text))
        page = context.new_page()
        sit_down(page)
        page.locator("[data-action=exact]").click()
        page.locator("#exact-amount").fill("?")
        page.keyboard.press("Enter")
        page.keyboard.press("Escape")
        deal(page)
        page.locator("[data-action=auto]").click()
        page.locator("#auto-sheet [name=deals]").fill("3")
        page.locator("#auto-sheet .primary").click()
        expect(page.locator("#run-report svg").first).to_be_attached()
        page.locator("[data-verdict] .prove").press("Enter")
        page.wait_for_url("**/fair/*")
        page.locator("[data-rotates] .primary").click()
        expect(page.locator("#finding")).to_have_attribute("data-finding", "verified")
        page.locator("[data-deal-page]").click()
        page.locator("#share .button").first.click()
        page.goto(page.locator(".public-link").inner_text())
        open_room(page, "美")
        deal(page)
        expect(page.locator("#proof-line")).to_have_attribute("data-proof", "proved")
        room = page.url
        play_a_tournament(page)
        page.goto(f"{room}/screen")
        expect(page.locator("#race polyline")).to_be_attached()
        for path in ("tournaments/1", "rounds/0"):
            page.goto(f"{room}/{path}")
            expect(page.locator("#finding")).to_have_attribute("data-finding", "verified")
        # What an address holds is shown back as it was typed, so the tour leaves out those with English in them.
        for path in [
            *(path for path in PAGES if "?" not in path),
            "/lab/results?deals=20",
            "/lab/shoes?shoes=庄庄闲和&go=test",
            "/verify?nonce=-",
            "/privacy",
        ]:
            page.goto(path, wait_until="networkidle")
        with page.expect_download() as download:
            page.goto("/verify")
            page.locator("a[href$='/verify/offline']").first.click()
        download.value.save_as(saved := download.value.path().with_suffix(".html"))
        page.goto(saved.as_uri())
        page.evaluate("document.body.append('A planted sentence')")
        page.wait_for_timeout(100)
    assert sorted(unmarked) == ["Unmarked: A planted sentence"]


@pytest.mark.parametrize("language", ["zh-CN", "zh-TW", "ja", "ko"])
def test_a_language_fits_a_small_phone(new_table, language):
    page = new_table(locale=language, viewport={"width": 360, "height": 640}).page
    sit_down(page)
    deal(page)
    for path in (
        "/baccarat",
        "/bets",
        "/fair",
        "/fairness",
        "/house-edge",
        "/lab",
        "/rooms",
        "/join",
        "/responsible-play",
    ):
        page.goto(path)
        assert (path, page.evaluate(CUT_OFF), scrolls_sideways(page)) == (path, [], False)


def test_two_players_in_one_room_each_read_their_own_language(new_table):
    chinese, english = new_table(locale="zh-CN").page, new_table().page
    sit_down(chinese)
    sit_down(english)
    open_room(chinese, "美")
    english.goto(chinese.url)
    take_seat(english, "Ana")
    chinese.locator("#react").click()
    chinese.locator("[data-reaction=luck]").click()
    expect(english.locator(".bubble")).to_have_text("Good luck!")
    english.locator("#deal").click()
    deal(chinese)
    expect(english.locator("#dealer-line")).to_contain_text(re.compile("wins|tie"))
    expect(chinese.locator("#dealer-line")).to_contain_text(re.compile("[庄闲和]"))


def test_an_open_table_keeps_its_language_when_another_tab_switches(new_table):
    table = new_table().sit()
    page = table.page
    other = page.context.new_page()
    other.goto("/privacy")
    other.get_by_role("button", name="Language").click()
    other.get_by_role("button", name="한국어").click()
    expect(other.locator("html")).to_have_attribute("lang", "ko")
    table.set_up_run(5)
    expect(page.locator("[data-auto=start]")).to_contain_text("Start")
