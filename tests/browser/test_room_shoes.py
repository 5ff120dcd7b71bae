"""A room at a table whose shoe runs down."""

import re

from playwright.sync_api import expect

from tests.support.room_tab import RoomTab, play_round


def test_friends_follow_one_shoe_and_check_all_of_it(new_table):
    ana = RoomTab(new_table()).make_room("Ana", table="dragon-panda")
    play_round(ana, spot="dragon_seven")
    ana.expect_mark(0, "proved")
    ben = RoomTab(new_table(viewport={"width": 390, "height": 844})).join(ana.link, "Ben")
    play_round(ana, ben, spot="panda_eight")
    for tab in (ana, ben):
        tab.expect_mark(1, "proved")
        expect(tab.page.locator(".felt")).to_have_attribute("data-shoe", re.compile('"hand":3,'))
        expect(tab.beads).to_have_count(2)
    ben.page.goto(f"{ana.link}/rounds/1")
    expect(ben.page.locator("#checks")).to_contain_text("The shoe is as the hands before left it.")
    ben.page.get_by_role("link", name="Check the whole shoe").click()
    expect(ben.page.locator("#checks")).to_contain_text("All 2 hands of this shoe")
    expect(ben.page.locator("#finding h2")).to_have_text("Proved in your browser")

    ben.site.sql(
        "update casino_round set burn_card = (burn_card + 1) % 52 where room_id = ? and number = 0",
        ben.open_round("room_id"),
    )
    ben.page.reload()
    expect(ben.page.locator("#finding h2")).to_have_text("This round failed the check")
