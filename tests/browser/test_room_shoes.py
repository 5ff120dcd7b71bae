"""A room at a table whose shoe runs down."""

import re

from tests.support.api_player import ApiPlayer
from tests.support.expectations import expect
from tests.support.room_players import ApiSeat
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


def test_a_watcher_gets_the_summary_and_the_next_shoes_roads(table):
    program = ApiPlayer(table.site.origin)
    code = program.ask("POST", "rooms", {"table": "classic", "betting_seconds": 60}).json()["code"]
    seat, number = ApiSeat(program, code), 0
    while seat.ask().json()["round"]["shoe"]["cards_left"] > 16:
        seat.join_in(number=number, ready=True)
        number += 1
    page = RoomTab(table).join(f"/rooms/{code}").page
    expect(table.beads).to_have_count(number)

    seat.join_in(number=number, ready=True)
    expect(page.locator("#shoe-over")).to_contain_text("Shoe 1 is over")
    expect(page.locator("#shoe-summary .whole-road .bead")).to_have_count(number + 1)
    expect(table.beads).to_have_count(0)
    seat.join_in(number=number + 1, ready=True)
    expect(table.beads).to_have_count(1)
    expect(page.locator("#shoe-over")).to_be_hidden()
