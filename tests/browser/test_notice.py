"""The staff's notice and a closed table, on pages that are already open."""

import re

from tests.support.expectations import expect
from tests.support.room_tab import RoomTab
from tests.support.sites import Site
from tests.support.table import Backstage, Table

TEXT = "The site closes for an upgrade at nine tonight, and is back within the hour. Nobody loses any Coins."


def test_a_long_notice_arrives_leaves_the_controls_in_place_and_unfolds_when_tapped(browser, tmp_path):
    phone = {"viewport": {"width": 375, "height": 667}, "has_touch": True}
    with Site(tmp_path) as server, browser.new_context(base_url=server.origin, **phone) as context:
        table = Table(context.new_page(), Backstage(server.origin, server.data_dir)).sit()
        before = table.deal_button.bounding_box()
        server.sql(f"INSERT INTO casino_notice VALUES (1, '{TEXT}')")
        notice = table.page.locator(".site-notice p")
        expect(notice).to_have_text(TEXT)
        assert (notice.bounding_box()["height"], table.deal_button.bounding_box()) == (24, before)
        notice.tap()
        assert notice.bounding_box()["height"] > 24
        assert table.deal_button.bounding_box() == before

        room = RoomTab(Table(browser.new_page(base_url=server.origin), table.site)).make_room("Ana")
        server.sql("DELETE FROM casino_notice")
        for tab in (table, room):
            expect(tab.page.locator(".site-notice")).to_be_hidden()
        room.page.close()


def test_a_table_and_a_room_say_when_the_table_is_closed_and_keep_their_chips(table, new_table):
    room = RoomTab(new_table()).make_room("Ana")
    table.sit().spot("tie").click()

    dismiss = table.page.locator(".reminder").get_attribute("action")

    def expect_signs(change, text):
        table.site.sql(change)
        for tab in (table, room):
            # Any change to the wallet sends the push that the staff's button does.
            token = tab.page.locator("[name=csrfmiddlewaretoken]").first.input_value()
            tab.page.request.post(dismiss, form={"csrfmiddlewaretoken": token}, max_redirects=0)
            expect(tab.notice).to_have_text(text)

    try:
        expect_signs("INSERT INTO casino_closedtable VALUES ('single-deck')", re.compile("closed for now"))
    finally:
        expect_signs("DELETE FROM casino_closedtable", "")
    assert table.stakes() == {"tie": 100_00}
