"""My deals, proving one, and reading a public one."""

from tests.browser.test_everyone import faults_on, scrolls_sideways
from tests.browser.test_honest_server import ALARM_WATCH, report_of
from tests.support.accessibility import violations
from tests.support.expectations import expect
from tests.support.table import six_cards

# As on plain HTTP.
NO_CLIPBOARD = "delete Navigator.prototype.clipboard"


def pasted(page):
    page.evaluate("document.body.append(Object.assign(document.createElement('textarea'), {id: 'pasted'}))")
    page.locator("#pasted").press("Control+V")
    return page.locator("#pasted").evaluate("field => (field.remove(), field.value)")


def test_from_a_deals_proof_to_a_friend_and_back(new_table):
    table, friend = (new_table(viewport={"width": 360, "height": 640}) for _ in range(2))
    page = table.page
    page.context.add_init_script(f"{ALARM_WATCH}; {NO_CLIPBOARD}")
    table.sit().play("banker", "tie")
    table.open_last_proof()
    expect(page.get_by_label("New client seed")).not_to_be_empty()
    assert faults_on(page) == []
    stale = page.context.new_page()
    stale.goto(page.url)
    table.button("Open the envelope").dblclick()
    expect(page.locator("[data-check=passed]")).to_have_count(4)
    expect(page.get_by_role("heading", name="Verified in your browser")).to_be_in_viewport()
    stale.get_by_role("button", name="Open the envelope").click()
    expect(stale.locator("[data-check=passed]")).to_have_count(4)
    stale.close()
    # The first seed pair had the server's client seed, and the second made the deal.
    assert table.site.sql("select count(*) from fairness_seedpair where player_id = ?", table.player_id) == [(3,)]

    table.button("Make it public").click()
    page.wait_for_selector("[data-public-link]")
    page.wait_for_load_state()
    table.button("Copy the link").click()
    link = pasted(page)
    assert faults_on(page) == []
    friend.page.goto(link)
    expect(friend.page.locator("[data-check=passed]")).to_have_count(3)
    expect(friend.page.locator("#finding h2")).to_have_text("Checked in part")
    assert faults_on(friend.page) == []
    friend.button("Replay").click()
    expect(friend.verdict).to_have_count(0)
    expect(friend.verdict).to_be_visible()

    table.site.sql("update casino_deal set nonce = 7 where player_id = ?", table.player_id)
    friend.page.reload()
    expect(friend.page.get_by_role("heading", name="This deal failed the check")).to_be_visible()
    table.site.sql("update casino_deal set nonce = 0 where player_id = ?", table.player_id)

    table.button("Take it back").click()
    expect(page.get_by_role("status")).to_contain_text("Taken back")
    assert friend.page.reload().status == 404
    expect(report_of(table)).not_to_contain_text("cannot vouch")
    expect(page.locator("#finding h2")).to_have_text("1 deal verified, with no fault")
    expect(page.locator("#finding h2")).to_be_in_viewport()
    assert page.evaluate("localStorage.alarmSeen") is None


def test_eight_deals_of_two_seed_pairs_fit_the_first_screen(new_table):
    table = new_table(viewport={"width": 1440, "height": 900})
    page, client_seed = table.page, "two  spaces\u00a0🎴"
    page.add_init_script(NO_CLIPBOARD)
    table.sit().play("tie")
    table.rotate(client_seed).open()
    for _ in range(7):
        table.play("tie")
    page.goto("/bets")
    oldest = page.locator("[data-deal]").nth(7)
    expect(oldest).to_be_in_viewport(ratio=1)
    expect(oldest.get_by_role("link", name="Verify")).to_be_visible()
    expect(oldest.locator("[data-card]").first).to_be_hidden()
    oldest.locator("summary").click()
    expect(oldest.locator("[data-card]").first).to_be_visible()
    page.get_by_text("Technical details").first.click()
    table.button("Copy the client seed").first.click()
    assert pasted(page) == client_seed
    assert faults_on(page) == []


def test_a_deals_own_felt_has_large_cards_inside_its_rail(table):
    page = table.page
    table.sit_before(six_cards("banker"))
    table.play("banker")
    page.goto(f"/bets/{table.settled_ids()[0]}")
    for width in (1440, 900):
        page.set_viewport_size({"width": width, "height": 760})
        cloth = page.locator("#stage").bounding_box()
        cards = [card.bounding_box() for card in table.cards.all()]
        assert [min(card["width"], card["height"]) >= 90 for card in cards] == [True] * 6
        assert min(card["x"] for card in cards) >= cloth["x"]
        assert max(card["x"] + card["width"] for card in cards) <= cloth["x"] + cloth["width"]


def test_a_long_amount_cuts_no_score_in_two(new_table):
    table = new_table(viewport={"width": 360, "height": 640})
    table.sit_before(six_cards("banker"), balance_cents=30_000_000)
    table.chip("25,000").click()
    table.play(*["banker"] * 4)
    table.page.goto("/bets")
    assert table.page.locator(".called").evaluate("called => called.scrollWidth - called.clientWidth") == 0


def test_the_docs_of_the_api_are_accessible_in_use(table):
    page = table.page
    page.goto("/api/docs")
    for route in ("/api/baccarat/deals", "/api/verify"):
        page.get_by_role("button", name=route).first.click()
        table.button("Try it out").click()
    table.button("Execute").first.click()
    expect(page.locator(".live-responses-table")).to_contain_text("401")
    page.get_by_role("tab", name="Schema").first.click()
    assert violations(page) == []
    page.set_viewport_size({"width": 390, "height": 844})
    assert (violations(page), scrolls_sideways(page)) == ([], False)
