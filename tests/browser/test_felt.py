"""How the felt and the dock are laid out, and what they say of a result."""

from casino.baccarat.tables.eight_deck import TABLE as EIGHT_DECK
from tests.support.expectations import expect
from tests.support.table import six_cards

# Each screen, with the least width of a card on it.
SCREENS = {(1440, 760): 120, (390, 844): 84, (390, 664): 76, (360, 640): 66, (844, 390): 90}

OVERLAPS = """([first, second]) => {
  const [these, those] = [first, second].map((selector) => [...document.querySelectorAll(selector)]);
  if (!these.length || !those.length) throw new Error(`Nothing to compare: ${first} and ${second}`);
  return these.filter((one) => those.some((other) => {
    const [a, b] = [one.getBoundingClientRect(), other.getBoundingClientRect()];
    return a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom;
  })).map((element) => element.outerHTML.slice(0, 90));
}"""

OFF_CENTRE = """() => [...document.querySelectorAll(".stack .pile")].filter((pile) => {
  const [a, b] = [pile.getBoundingClientRect(), pile.closest(".spot").getBoundingClientRect()];
  return Math.abs(a.x + a.width / 2 - b.x - b.width / 2) > 1 || Math.abs(a.y + a.height / 2 - b.y - b.height / 2) > 6;
}).length"""

# An amount is a tag's last text. It is broken if it takes two lines, or leaves its spot.
BROKEN_AMOUNTS = """() => [...document.querySelectorAll(".paid .tag")].filter((tag) => {
  const range = new Range();
  range.setStart(tag.lastChild, 1);
  range.setEnd(tag.lastChild, tag.lastChild.length);
  const [lines, spot] = [range.getClientRects(), tag.closest(".spot").getBoundingClientRect()];
  return lines.length > 1 || lines[0].left < spot.left || lines[0].right > spot.right;
}).map((tag) => tag.textContent)"""


def resize(page, width, height):
    page.set_viewport_size({"width": width, "height": height})


def style(locator, name):
    return locator.evaluate("(element, name) => getComputedStyle(element)[name]", name)


def test_cards_road_chips_and_prices_keep_clear_of_each_other(table):
    page = table.page
    table.sit_before(six_cards("banker"))
    table.play("banker")
    for name in ("player", "player", "tie", "perfect_pair", "player_bonus"):
        table.spot(name).click()
    for screen, card_width in SCREENS.items():
        resize(page, *screen)
        assert page.locator(".slot").first.bounding_box()["width"] >= card_width, screen
        assert page.evaluate(OVERLAPS, ["[data-felt-road]", "[data-card], [data-verdict], [data-spot]"]) == [], screen
        assert page.evaluate(OVERLAPS, ["[data-verdict]", "[data-card]"]) == [], screen
        assert page.evaluate(OVERLAPS, [".pile .chip, .stack .tag", ".spot-price, .spot-name"]) == [], screen
        assert page.evaluate(OFF_CENTRE) == 0, screen


def test_on_a_small_phone_amounts_stay_whole_and_a_notice_spares_the_spots(table):
    page = table.page
    resize(page, 360, 640)
    # With both pairs, every side bet below is paid, which gives the longest amounts.
    table.sit_before(
        lambda hands: all(hand.cards[0] % 13 == hand.cards[1] % 13 for hand in (hands.player, hands.banker)),
        balance_cents=30_000_000,
    )
    table.chip("25,000").click()
    table.play(*["player_pair"] * 4, "either_pair", "banker_pair", "player")
    expect(table.spot("player_pair")).to_contain_text("Paid 1,683,000.00")
    assert page.evaluate(BROKEN_AMOUNTS) == []
    assert page.evaluate(OVERLAPS, [".meters b", ".dock .tool"]) == []
    table.notice.evaluate("notice => notice.textContent = 'The connection dropped. '.repeat(14)")
    assert page.evaluate(OVERLAPS, ["#notice", "[data-spot]"]) == []


def test_on_a_phone_on_its_side_a_notice_spares_the_verdict_and_the_spots(table):
    page = table.page
    resize(page, 844, 390)
    table.sit_before(six_cards("tie"))
    table.play("tie")
    table.notice.evaluate("notice => notice.textContent = 'The connection dropped. '.repeat(8)")
    assert page.evaluate(OVERLAPS, ["#notice", "[data-verdict], [data-card], [data-spot]"]) == []
    expect(table.notice).to_be_in_viewport(ratio=1)


def test_the_visits_reset_keeps_clear_of_its_figures(table):
    # A late first update would replace the figures while they are measured.
    page = table.sit().wait_for_socket().page
    resize(page, 360, 640)
    table.play("tie")
    button, figures = (page.locator(part).bounding_box() for part in ("#reset-visit", "#visit .luck-figures"))
    assert figures["y"] - button["y"] - button["height"] >= 4


def test_a_win_adds_up_fills_its_spot_and_dims_the_other_hand(table):
    page = table.page
    table.sit_before(six_cards("banker"))
    table.play("banker")
    expect(table.verdict).to_contain_text("+96.96 1.97× with rebate Paid 195.00 + Edge Rebate 1.96 − Bet 100.00")
    expect(page.locator(".meters")).to_have_text("Balance 10,096.96 Bet 0.00 Last result +96.96")
    assert "gradient" in style(table.spot("banker").locator(".glow"), "backgroundImage")
    dimmed = [
        style(page.locator(f"[data-hand={side}] .card").first, "filter") != "none" for side in ("player", "banker")
    ]
    assert dimmed == [True, False]
    proof = table.verdict.get_by_role("link", name="Is it fair?")
    expect(proof).to_have_attribute("href", f"/fair/{table.settled_ids()[0]}")

    table.arrange(six_cards("player"))
    expect(page.locator("#last-result")).to_have_text("+96.96")
    table.play("banker")
    expect(page.locator("#last-result")).to_have_text(page.locator(".net").text_content().split()[-1])
    expect(table.verdict).not_to_contain_text("Rebate")


def test_prices_read_as_odds_and_the_small_print_opens(table):
    page = table.sit(f"/baccarat/{EIGHT_DECK.slug}", prices="odds").page
    prices = ["up to 30:1", "11:1", "25:1", "5:1", "11:1", "up to 30:1", "1:1", "8:1", "0.95:1"]
    assert page.locator(".spot-price").all_inner_texts() == prices
    for part in ("#allowance", "[data-commitment]"):
        expect(page.locator(part)).to_be_hidden()
    page.locator(".seed-strip summary").click()
    table.play("tie")
    expect(page.locator("[data-commitment]")).to_be_visible()
    table.button("Odds").click()
    expect(page.get_by_role("region", name="Edge Rebate")).to_contain_text("Allowance left today 49,900.00")
    expect(page.get_by_role("row", name="P Pair")).to_contain_text("11:1", use_inner_text=True)


def test_a_pressed_tool_shows_in_forced_colours(new_table):
    table = new_table(forced_colors="active").sit()
    table.spot("tie").click()
    for name in ("Take off", "Squeeze"):
        before = style(table.button(name), "backgroundColor")
        table.button(name).click()
        table.page.mouse.move(0, 0)
        assert style(table.button(name), "backgroundColor") != before


def test_the_choices_in_settings_keep_their_height_and_show_in_forced_colours(new_table):
    table = new_table(forced_colors="active", viewport={"width": 320, "height": 640}).sit()
    table.button("Settings").click()
    choices = table.page.locator("#settings-form .segments span")
    assert len({choice.bounding_box()["height"] for choice in choices.all()}) == 1
    assert style(choices.get_by_text("Instant"), "color") != style(choices.get_by_text("Fast"), "color")
