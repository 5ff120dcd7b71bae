from tests.support.expectations import expect
from tests.support.programs import eventually


def test_a_reminder_shows_at_the_table_until_dismissed_even_during_a_deal(table):
    page = table.sit().page
    page.get_by_role("link", name="Responsible play").click()
    page.get_by_label("Remind me").select_option("10")
    table.button("Save reminder").click()
    table.open().play("tie")
    expect(table.button("Dismiss")).to_be_hidden()
    table.site.sql(
        "update accounts_wallet set sitting_started_at = datetime('now', '-11 minutes') where player_id = ?",
        table.player_id,
    )
    table.play()
    expect(page.locator("#reminder")).to_contain_text("playing for 11 minutes")

    # The answer to a deal that is under way still holds the reminder.
    answers = []
    page.route("**/baccarat", lambda route: answers.append((route, route.fetch())), times=1)
    table.deal_button.click()
    ((route, answer),) = eventually(lambda: page.wait_for_timeout(20) or answers)
    assert "playing for 11 minutes" in answer.text()
    table.button("Dismiss").click()
    expect(table.button("Dismiss")).to_be_hidden()
    route.fulfill(response=answer)
    expect(table.verdict).to_be_visible()
    assert page.locator("#reminder").text_content() == ""
    table.play()
    expect(page.locator("#reminder")).to_be_empty()


def test_a_limit_ends_a_run_and_a_break_closes_the_felt(table, second_tab):
    page = table.sit().page
    page.goto("/responsible-play")
    page.get_by_label("Most to wager").fill("350")
    table.button("Save limits").click()
    table.open().wait_for_socket().spot("tie").click()
    table.button("Auto").click()
    table.button("Start").click()
    expect(table.notice).to_contain_text("did not allow the next deal. 3 deals")

    other = second_tab()
    other.page.goto("/responsible-play")
    other.page.get_by_label("nobody can end it early").check()
    other.button("Start the break").click()
    expect(page.locator("[data-barred]")).to_contain_text("on a break until")
    table.spot("tie").click()
    assert table.stakes() == {}
