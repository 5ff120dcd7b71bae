"""The auto-bet panel's fields, and the links that fill them in."""

import pytest

from tests.support.expectations import expect

PHONE = {"width": 390, "height": 844}
LINK = "/baccarat?player=5&tie=1&deals=40&stop_loss=90&strategy=winners+PB+sit_out%3Bfirst_streak+3+losses+add+250"


def shown_fields(rule):
    return rule.locator("input:visible, select:visible").evaluate_all("all => all.map(field => field.value)")


@pytest.mark.parametrize("viewport", [{"width": 1440, "height": 900}, PHONE])
def test_a_link_outlasts_the_age_check_starts_nothing_and_opens_once(new_table, viewport):
    table = new_table(viewport=viewport).sit(LINK)
    page = table.page
    expect(page.locator("#auto-base")).to_have_text("5.00 on Player, 1.00 on Tie")
    expect(page.locator("[name=rule_amount]").first).to_be_hidden()
    rules = [shown_fields(rule) for rule in page.locator(".rule").all()]
    assert rules == [["winners", "PB", "sit_out"], ["first_streak", "3", "losses", "add", "2.50"]]
    assert shown_fields(page.locator(".stops")) == ["40", "instant", "90", ""]
    assert (table.stakes(), table.settled_ids()) == ({"player": 500, "tie": 100}, [])
    assert page.url.endswith("/baccarat")


def test_a_bad_link_is_named_and_leaves_auto_bet_working(table):
    table.sit("/baccarat?strategy=sure+thing")
    expect(table.notice).to_contain_text("cannot be used. Strategy: “sure thing” is neither")
    expect(table.page.locator("#auto-sheet")).to_be_hidden()
    table.set_up_run(2)
    table.button("Start").click()
    expect(table.notice).to_contain_text("2 deals")


def test_a_links_base_bet_above_the_balance_is_refused_and_its_strategy_kept(table):
    page = table.sit("/baccarat?banker=20000&strategy=paroli").page
    expect(page.locator("#auto-error")).to_contain_text("Too few Coins")
    expect(page.get_by_role("radio", name="Paroli")).to_be_checked()
    assert table.stakes() == {}


def test_a_link_whose_form_is_lost_works_after_a_reload(table):
    table.page.route("**/baccarat/auto?*", lambda route: route.abort(), times=1)
    expect(table.sit(LINK).notice).to_contain_text("could not be loaded")
    table.page.reload()
    expect(table.page.get_by_label("Deals", exact=True)).to_have_value("40")


def test_auto_pressed_twice_on_a_slow_link_asks_for_one_form(table):
    page, held = table.sit().page, []
    page.route("**/baccarat/auto", lambda route: held.append(route))
    table.spot("banker").click()
    with page.expect_request("**/baccarat/auto"):
        table.button("Auto").click()
    table.button("Auto").click()
    held[0].continue_()
    table.button("Dry run").click()
    expect(page.locator(".dry-run")).to_be_visible()
    assert len(held) == 1


@pytest.mark.parametrize("viewport", [{"width": 1366, "height": 768}, PHONE])
def test_deals_is_in_sight_under_the_presets_and_the_line_is_played(new_table, viewport):
    table = new_table(viewport=viewport).sit()
    page = table.page
    table.set_up_run(1)
    expect(page.get_by_label("Line, in base bets")).to_be_hidden()
    page.get_by_role("radio", name="Labouchere").check()
    page.get_by_label("Line, in base bets").fill("2 9 5")
    page.locator("#auto-sheet").evaluate("sheet => sheet.scrollTo(0, 0)")
    deals = page.get_by_label("Deals", exact=True).bounding_box()
    assert deals["y"] + deals["height"] <= page.locator("#auto-form footer").bounding_box()["y"]
    table.button("Start").click()
    expect(table.notice).to_contain_text("on 7.00 wagered")


def test_a_deal_that_is_sat_out_says_so_on_the_felt_and_in_history(table):
    page = table.page
    table.sit_before(lambda hands: hands.winner == "player", "/baccarat?banker=1&deals=2&strategy=winners+P+sit_out")
    table.wait_for_socket().button("Start").click()
    expect(table.notice).to_contain_text("2 deals")
    expect(table.verdict).to_contain_text("Sat out")
    expect(table.deal_button).to_contain_text("again · 1.00")
    page.goto("/bets")
    expect(page.locator("[data-deal] .staked")).to_have_text(
        ["Sat out: no stake", "1.00 on Banker"], use_inner_text=True
    )
    assert "push" not in page.locator("main").inner_text().lower()


def test_enter_saves_in_sight_and_no_rules_are_lost_to_a_used_name_load_or_the_share_link(new_table):
    table = new_table(viewport=PHONE).sit(LINK)
    page = table.page
    name, status = page.get_by_label("Save these rules as"), page.locator("#strategy-status")
    count = page.get_by_label("How many").last
    name.fill("Mine")
    name.press("Enter")
    expect(status).to_have_text("Saved “Mine”.")
    footer = page.locator("#auto-form footer").element_handle()
    is_above = "([one, other]) => one.getBoundingClientRect().bottom <= other.getBoundingClientRect().top"
    page.wait_for_function(is_above, arg=[status.element_handle(), footer])

    count.fill("7")
    name.press("Enter")
    table.button("Replace").press("Enter")
    status.get_by_role("button", name="Undo").press("Enter")
    expect(status).to_have_text("“Mine” is back.")
    table.button("Load Mine").click()
    expect(count).to_have_value("3")
    table.button("Bring back my unsaved rules").press("Enter")
    expect(count).to_have_value("7")

    page.get_by_role("link", name="Share, export or import").click()
    page.wait_for_url("**/strategies")
    table.open().set_up_run(1)
    expect(count).to_be_visible()
    expect(count).to_have_value("7")
    expect(table.button("Bring back my unsaved rules")).to_be_hidden()
