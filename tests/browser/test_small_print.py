"""On a small phone, in every language, amounts are whole and no text is too small to read."""

import pytest

from tests.browser.test_everyone import SMALL_TEXT
from tests.browser.test_languages import open_room, take_seat
from tests.support.any_language import deal, sit_down
from tests.support.expectations import expect
from tests.support.table import six_cards

# Each word that lies outside the box, is broken over two lines, or is not drawn.
SPOILT_WORDS = """(box, pattern) => {
  const [walker, edge] = [document.createTreeWalker(box, NodeFilter.SHOW_TEXT), box.getBoundingClientRect()];
  const spoilt = [];
  for (let node; (node = walker.nextNode()); ) {
    if (node.parentElement.closest(".unseen")) continue;
    for (const word of node.data.matchAll(new RegExp(pattern, "g"))) {
      const range = new Range();
      range.setStart(node, word.index);
      range.setEnd(node, word.index + word[0].length);
      const [line, ...more] = range.getClientRects();
      const middle = line && (line.top + line.bottom) / 2;
      const fits = line && line.left > edge.left - 1 && line.right < edge.right + 1;
      if (!fits || more.length || middle < edge.top || middle > edge.bottom) spoilt.push(word[0]);
    }
  }
  return spoilt;
}"""


def spoilt_words(page, selector):
    boxes = page.locator(selector).all()
    assert boxes
    return [word for box in boxes for word in box.evaluate(SPOILT_WORDS, r"\d[\d,.:]*|プレイヤー")]


@pytest.mark.parametrize("language", ["en", "zh-CN", "zh-TW", "ja", "ko"])
def test_the_table_and_the_history_can_be_read(new_table, language):
    table = new_table(locale=language, viewport={"width": 360, "height": 640})
    page = table.page
    # A win by nine points pays the most, and so gives the longest amounts.
    table.sit_before(
        lambda hands: six_cards("player")(hands) and (hands.player.points, hands.banker.points) == (9, 0),
        balance_cents=10_000_000,
    )
    table.chip("5,000").click()
    table.spot("player_bonus").click()
    table.spot("player_bonus").click()
    assert page.evaluate(SMALL_TEXT) == []
    page.locator("#deal").click()
    expect(table.verdict).to_be_visible()
    expect(page.locator("#deal-detail")).to_contain_text("· 10,000.00")
    assert (page.evaluate(SMALL_TEXT), spoilt_words(page, "#deal-detail")) == ([], [])

    page.goto("/bets")
    expect(page.locator(".deal-row .nonce")).to_be_hidden()
    page.locator(".deal-group .folded summary").click()
    page.locator(".deal-row summary").click()
    assert spoilt_words(page, ".deal-row :is(summary, .called, .staked, .hand-line, .wagers)") == []
    assert page.evaluate(SMALL_TEXT) == []


def test_a_room_and_a_guests_pages_have_no_small_text(new_table):
    page, friend = (new_table(viewport={"width": 360, "height": 640}).page for _ in range(2))
    sit_down(page)
    sit_down(friend)
    open_room(page, "Ana")
    friend.goto(page.url)
    take_seat(friend, "Ben")
    for spot in ("banker", "player_pair"):
        friend.locator(f"[data-spot={spot}]").click()
    friend.locator("#deal").click()
    expect(page.locator(".is-ready").filter(visible=True)).to_have_count(1)
    found = page.evaluate(SMALL_TEXT)
    deal(page)
    found += page.evaluate(SMALL_TEXT)
    # test_everyone.py looks at every page as a member who has played alone. These differ for a guest in a room.
    for path in ("/bets", "/fair", "/fairness", "/rooms", "/account", "/account/sign-in", "/account/sign-up"):
        page.goto(path)
        found += page.evaluate(SMALL_TEXT)
    assert found == []
