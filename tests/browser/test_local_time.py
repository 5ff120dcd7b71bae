"""Times in the browser's own zone."""

from tests.support.expectations import expect


def test_the_very_first_page_is_mended_in_place(new_table):
    page = new_table(timezone_id="Asia/Shanghai").page
    assert "in your time zone" not in page.goto("/baccarat/rules").text()
    expect(page.locator("main")).to_contain_text("Midnight UTC is 08:00 in your time zone.")
    assert "Midnight UTC is 08:00" in page.reload().text()


def test_deals_are_listed_and_filtered_by_local_days(new_table):
    table = new_table(timezone_id="Asia/Shanghai").sit()
    page = table.page
    table.play("player")
    page.goto("/fairness")
    expect(page.locator("main")).to_contain_text("UTC+8.")
    table.site.sql("update casino_deal set created_at = '2020-01-01 16:59:00' where player_id = ?", table.player_id)
    table.site.sql("update casino_dailytotal set day = '2020-01-01' where player_id = ?", table.player_id)

    page.context.clear_cookies(name="ganbate_zone")
    page.goto("/bets")
    expect(page.locator("[data-deal] summary")).to_contain_text("2 Jan, 00:59 UTC+8")
    page.reload()
    page.get_by_text("Filters").click()
    page.get_by_label("From", exact=True).fill("2020-01-02")
    table.button("Show these").click()
    page.wait_for_url("**zone=Asia%2FShanghai")
    expect(page.locator("[data-deal]")).to_have_count(1)
