import json

import pytest

from tests.browser.test_felt import OVERLAPS, SCREENS, resize
from tests.support.expectations import expect
from tests.support.table import Table, six_cards

LINES = """() => {
  window.lines = new Set();
  const line = document.querySelector("#dealer-line");
  new MutationObserver(() => lines.add(line.textContent)).observe(line, {childList: true});
}"""


def shoe_on(page):
    return json.loads(page.locator(".felt").get_attribute("data-shoe"))


def deal_several(table, choice):
    table.button("Several free hands").click()
    table.button(choice).click()


def test_a_shoe_is_burnt_followed_in_every_tab_and_dealt_out(table):
    page = table.sit("/baccarat/no-commission", speed="fast").page
    page.evaluate(LINES)
    table.spot("lucky_six").click()
    page.keyboard.press("n")
    expect(table.verdict).to_contain_text("Free hand")
    ((burn_card,),) = table.site.sql("select burn_card from casino_deal where player_id = ?", table.player_id)
    expect(page.locator("#burnt [data-card]")).to_have_attribute("data-card", str(burn_card))
    assert "A new shoe is shuffled." in page.evaluate("[...lines]")
    expect(page.locator("#shoe-announcer")).to_contain_text("burnt")
    assert (table.stakes(), table.balance()) == ({}, 10_000_00)

    table.play("banker")
    deal_several(table, "10 free hands")
    expect(page.locator("#hand-number")).to_have_text("Next: hand 13")
    other = Table(page.context.new_page(), table.site).open("/baccarat/no-commission")
    assert shoe_on(other.page) == shoe_on(page)
    expect(other.page.locator("#cards-left")).to_have_text(f"{shoe_on(page)['cards_left']} cards left")

    table.button("Several free hands").click()
    expect(page.locator("#free-hands-sheet")).to_be_visible()
    deal_several(other, "The rest of the shoe")
    expect(page.locator("#free-hands-sheet")).to_be_hidden()
    for tab in other.page, page:
        expect(tab.locator("#shoe-number")).to_have_text("Shoe 2")
        expect(tab.locator("#cards-left")).to_have_text("416 cards left")
        expect(tab.locator("#table-alarm")).to_be_hidden()


@pytest.mark.parametrize("language", ["en", "ja"])
def test_a_verdict_that_names_the_commission_covers_no_card(new_table, language):
    table = new_table(locale=language)
    table.sit_before(six_cards("banker"), "/baccarat/classic")
    table.spot("banker").click()
    table.page.locator("#deal").click()
    expect(table.verdict.locator(".remark")).to_be_visible()
    for screen in [*SCREENS, (430, 932), (820, 1180)]:
        resize(table.page, *screen)
        assert table.page.evaluate(OVERLAPS, ["[data-verdict]", "[data-card]"]) == [], screen
