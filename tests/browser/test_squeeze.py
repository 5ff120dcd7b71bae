import pytest

from casino.baccarat.narration import narrate
from tests.support.expectations import expect
from tests.support.table import six_cards

ANGLE = "card => parseFloat(card.style.getPropertyValue('--angle')) * 180 / Math.PI"


def swipe(table, start, end):
    touch = table.page.context.new_cdp_session(table.page)
    middle = [(first + last) / 2 for first, last in zip(start, end, strict=True)]
    for kind, (x, y) in (("touchStart", start), ("touchMove", middle), ("touchMove", end)):
        touch.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": [{"x": x, "y": y}]})
    touch.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})


def place(target, across=0.5, down=0.5):
    box = target.bounding_box()
    return box["x"] + box["width"] * across, box["y"] + box["height"] * down


def drag(table, start, end, *, by_touch=False):
    """Each place is given as shares of the card's width and height."""
    start, end = (place(table.page.locator(".squeeze-card"), *shares) for shares in (start, end))
    if by_touch:
        return swipe(table, start, end)
    table.page.mouse.move(*start)
    table.page.mouse.down()
    table.page.mouse.move(*end, steps=4)
    return table.page.mouse.up()


PEELS = {
    "pointer": lambda table: drag(table, (0.98, 0.98), (0, 0)),
    "touch": lambda table: drag(table, (-0.05, 0.5), (0.95, 0.5), by_touch=True),
    "arrow": lambda table: [table.page.keyboard.press("ArrowUp") for _ in range(6)],
    "enter": lambda table: table.page.keyboard.press("Enter"),
}


@pytest.mark.parametrize("how", PEELS)
def test_the_backed_sides_cards_wait_to_be_peeled(new_table, how):
    table = new_table(has_touch=True)
    beats = narrate(table.sit_before(six_cards("banker"), squeeze=True))
    table.spot("banker").click()
    table.deal_button.click()
    points = ""
    cards = [beat for beat in beats if beat.side]
    # Player's opening cards show first. The third cards then come in the usual order.
    for shown, beat, last_line in ((2, cards[1], cards[2]), (3, cards[3], cards[1]), (5, cards[5], beats[-2])):
        expect(table.cards).to_have_count(shown)
        expect(table.button("Turn the card over")).to_be_focused()
        expect(table.page.locator("#points-banker")).to_have_text(points)
        expect(table.page.locator("#dealer-line")).to_have_text(last_line.line)
        assert (table.verdict.count(), table.balance()) == (0, 1_000_000)
        PEELS[how](table)
        points = str(beat.points)
    expect(table.verdict).to_contain_text("Banker wins")
    expect(table.deal_button).to_be_focused()
    assert len(table.settled_ids()) == 1


def test_a_peek_counts_the_sides_and_turns_nothing_over(table):
    page = table.page
    table.sit_before(lambda hands: hands.player.cards[0] % 13 == 5, "/baccarat/eight-deck", squeeze=True)
    table.spot("player").click()
    table.deal_button.click()
    card, call = table.button("Turn the card over"), page.locator("[data-ranks]:visible")
    expect(card).to_be_focused()
    for start, end, degrees in (((0.5, 0.98), (0.5, 0.6), -90), ((0.02, 0.02), (0.44, 0.32), 45)):
        drag(table, start, end)
        assert card.evaluate(ANGLE) == pytest.approx(degrees, abs=1)
    page.keyboard.down("ArrowUp")
    page.keyboard.press("ArrowLeft")
    page.keyboard.up("ArrowUp")
    assert (card.evaluate(ANGLE), call.count()) == (pytest.approx(-135), 0)
    drag(table, (0.02, 0.5), (0.82, 0.5))
    expect(call).to_have_text("Three sides A 6, 7 or 8.")
    expect(page.locator(".index-covers")).to_have_css("opacity", "1")
    expect(page.locator("#squeeze")).to_have_css("background-color", "rgb(10, 36, 57)")
    page.mouse.click(*place(page.locator("#slot-player-0")))
    page.locator("#squeeze-stakes").click()
    assert table.cards.count() == 2
    table.button("Show all").click()
    expect(table.verdict).to_be_visible()


def test_spare_input_goes_nowhere_until_a_second_after_the_verdict(new_table):
    table = new_table(viewport={"width": 390, "height": 664}, has_touch=True)
    page = table.page
    page.clock.install()
    table.sit_before(lambda hands: len(hands.banker.cards) == 2, squeeze=True)
    table.wait_for_socket()
    table.spot("banker").click()
    tie, deal = place(table.spot("tie")), place(table.deal_button)
    table.chip("100").focus()
    page.keyboard.press("d")
    expect(table.button("Turn the card over")).to_be_focused()
    page.clock.pause_at(page.evaluate("Date.now()") / 1000 + 60)
    swipe(table, (20, 250), (20, 60))
    for shown in (1, 2):
        expect(table.button("Turn the card over")).to_be_focused()
        page.keyboard.press("Enter")
        expect(page.locator("[data-hand=banker] [data-card]")).to_have_count(shown)
    expect(table.verdict).to_be_visible()

    page.clock.run_for(900)
    for spare in (tie, deal):
        page.touchscreen.tap(*spare)
    for key in ("Enter", "d", "t", "ArrowUp", "PageDown"):
        page.keyboard.press(key)
    swipe(table, tie, (tie[0], 60))
    page.mouse.wheel(0, 300)
    page.keyboard.down("ArrowUp")
    page.clock.run_for(200)
    page.keyboard.down("ArrowUp")
    page.keyboard.up("ArrowUp")
    expect(table.chip("100")).to_be_checked()
    assert (table.stakes(), len(table.settled_ids()), page.evaluate("scrollY")) == ({}, 1, 0)
    table.spot("tie").tap()
    assert table.stakes() == {"tie": 10000}


def test_a_deal_runs_by_itself_if_the_squeeze_cannot_be_fetched(table):
    table.page.route("**/js/felt/squeeze/squeeze.*", lambda route: route.abort())
    table.sit(squeeze=True).play("banker")
    expect(table.notice).to_contain_text("The squeeze could not be loaded")
