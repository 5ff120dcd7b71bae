from casino.baccarat.narration import closing_line, narrate
from tests.support.expectations import expect
from tests.support.table import six_cards


def test_a_deal_waits_at_each_draw_and_keeps_its_reasons_but_a_run_never_waits(table):
    page, hands = table.page, table.sit_before(six_cards("banker"), speed="step")
    reasons = [beat.line for beat in narrate(hands) if beat.card is None]
    table.spot("player").click()
    table.deal_button.click()
    expect(table.button("Next")).to_be_focused()
    expect(page.locator("#dealer-line")).to_have_text(reasons[0])
    expect(table.cards).to_have_count(4)
    page.keyboard.press("Enter")
    expect(page.locator("#dealer-line")).to_have_text(reasons[1])
    expect(table.cards).to_have_count(5)
    page.locator("#stage").click()
    expect(table.verdict).to_contain_text("Banker wins You: −100.00")
    expect(page.locator("#reasons li")).to_have_text([*reasons, closing_line(hands)])
    expect(table.open().page.locator("#reasons li")).to_have_text([*reasons, closing_line(hands)])

    table.set_up_run(1)
    page.locator("#auto-sheet .primary").click()
    expect(table.beads).to_have_count(2, timeout=15_000)
