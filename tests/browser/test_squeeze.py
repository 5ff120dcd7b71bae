import pytest
from playwright.sync_api import expect

from casino.baccarat.narration import narrate
from tests.support.table import six_cards


def drag(table, share, *, by_touch=False):
    box = table.page.locator(".squeeze-card").bounding_box()
    x, start = box["x"] + box["width"] / 2, box["y"] + box["height"] - 4
    end = start - box["height"] * share
    if by_touch:
        touch = table.page.context.new_cdp_session(table.page)
        for kind, y in (("touchStart", start), ("touchMove", (start + end) / 2), ("touchMove", end)):
            touch.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": [{"x": x, "y": y}]})
        touch.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})
    else:
        table.page.mouse.move(x, start)
        table.page.mouse.down()
        table.page.mouse.move(x, end, steps=4)
        table.page.mouse.up()


PEELS = {
    "pointer": lambda table: drag(table, 0.95),
    "touch": lambda table: drag(table, 0.95, by_touch=True),
    "arrow": lambda table: [table.page.keyboard.press("ArrowUp") for _ in range(6)],
    "enter": lambda table: table.page.keyboard.press("Enter"),
}


@pytest.mark.parametrize("how", PEELS)
def test_the_backed_sides_cards_wait_to_be_peeled(new_table, how):
    table = new_table(has_touch=True).sit(squeeze=True)
    beats = narrate(table.arrange(six_cards("banker")))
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


def test_a_peek_or_a_stray_tap_turns_nothing_over(table):
    table.sit(squeeze=True).spot("player").click()
    table.deal_button.click()
    expect(table.button("Turn the card over")).to_be_visible()
    drag(table, 0.4)
    assert table.page.locator(".squeeze-card").evaluate("card => card.style.getPropertyValue('--peel')") > "0.1"
    table.page.locator("#slot-player-0").click()
    table.page.locator("#squeeze-hint").click()
    assert table.cards.count() == 2
    table.button("Show all").click()
    expect(table.verdict).to_be_visible()
