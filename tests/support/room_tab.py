"""A room as its players use it, in a browser."""

import json
import re
from uuid import UUID

from tests.support.expectations import expect
from tests.support.programs import eventually
from tests.support.table import Table

OPEN_A_SOCKET = """() => {
  const { urls, owner } = JSON.parse(document.querySelector("#table-data").textContent);
  const socket = new WebSocket(`ws://${location.host}${urls.socket}&owner=${owner}&spare`);
  socket.onmessage = () => socket.close();
}"""
SET_HIDDEN = """(value) => {
  Object.defineProperty(document, "hidden", { value, configurable: true });
  document.dispatchEvent(new Event("visibilitychange"));
}"""


class RoomTab(Table):
    def __init__(self, table):
        super().__init__(table.page, table.site)
        self.ready_button = self.page.locator("#deal")
        self.seats = self.page.locator("#seats .seat")
        self.proof = self.page.locator("#proof-line")
        self.alarm = self.page.locator("#table-alarm")
        self.missed = self.page.locator("#missed li")
        self.last_result = self.page.locator("#last-result")
        self.state = self.page.locator("#room-state")

    def make_room(self, name, table="single-deck", **preferences):
        self.post("/baccarat/confirm-age")
        self.open_with(self.post("/rooms", table=table, betting_seconds=60), preferences)
        self.take_seat(name)
        self.link = self.page.locator("#room-link").text_content()
        expect(self.page.locator("#room-sheet")).to_be_visible()
        self.page.keyboard.press("Escape")
        return self

    def join(self, link, name=None, **preferences):
        """Follow a friend's link, and sit down or, with no name, watch."""
        self.arrive(link, **preferences)
        if name:
            self.take_seat(name)
        else:
            self.button("Just watch").click()
        return self

    def take_seat(self, name):
        self.page.get_by_label("Your name in this room").fill(name)
        self.button("Take the seat").click()
        expect(self.ready_button).to_be_visible()

    def second_tab(self):
        tab = RoomTab(Table(self.page.context.new_page(), self.site))
        tab.page.goto(self.page.url)
        return tab

    def bet(self, *spots):
        """Place a chip on each spot, and wait until the server holds them."""
        for name in spots:
            self.spot(name).click()
        total = self.page.locator("#total-stake").text_content()
        expect(self.page.locator(".seat[aria-current] .stake")).to_have_text(total)

    def get_ready(self):
        self.ready_button.click()

    def expect_mark(self, number, mark):
        expect(self.proof).to_have_attribute("data-round", str(number))
        expect(self.proof).to_have_attribute("data-proof", mark)

    def shown_cards(self):
        return self.cards.evaluate_all("cards => cards.map(card => card.dataset.card)")

    def host_move(self, name):
        self.button("Room").click()
        self.page.get_by_role("button", name=re.compile(f"^{name}")).click()
        self.button("Yes").click()
        expect(self.page.locator("#confirm-sheet")).to_be_hidden()
        self.page.keyboard.press("Escape")

    def open_round(self, column):
        """Return a column of the open round in the newest room."""
        return self.site.sql(f"select {column} from casino_round where dealt_at is null order by room_id desc limit 1")[
            0
        ][0]

    def wait_until_present(self):
        """A page that reloads leaves its seat away, and so out of any new round, until its new socket has pinged."""
        owner = json.loads(self.wait_for_socket().page.locator("#table-data").text_content())["owner"]
        own = "select id from accounts_player where public_id = ?"
        away = f"select 1 from casino_member where heard_at is null and player_id = ({own})"
        self.until(lambda: not self.site.sql(away, UUID(owner).hex))

    def run_out_the_clock(self, shares=0):
        """End the newest room's clock, and wait until its round has been dealt with at least so many shares."""
        key = self.open_round("id")

        def end_it_now():
            now = "strftime('%Y-%m-%d %H:%M:%f')"
            self.site.sql(f"update casino_round set closes_at = {now} where id = ? and dealt_at is null", key)
            ((roster,),) = self.site.sql("select roster from casino_round where id = ?", key)
            return sum(bool(entry["share"]) for entry in json.loads(roster)) >= shares

        end_it_now()
        self.site.sql("update casino_room set version = version + 1 where id = ?", self.open_round("room_id"))
        # A socket that opens has the room read again, and so tells every page of the new clock.
        self.page.evaluate(OPEN_A_SOCKET)
        # The site waits only three seconds for shares, so those start again until a slow page has sent its own.
        self.until(end_it_now)
        self.until(lambda: self.site.sql("select dealt_at from casino_round where id = ?", key)[0][0])

    def until(self, holds):
        """Wait, while Playwright goes on passing the messages of routed sockets."""
        eventually(lambda: self.page.wait_for_timeout(20) or holds())

    def set_hidden(self, hidden):
        self.page.evaluate(SET_HIDDEN, hidden)


def play_round(*tabs, spot="banker"):
    for tab in tabs:
        tab.bet(spot)
    for tab in tabs:
        tab.get_ready()


def shares_in(tab):
    return sum(bool(entry["share"]) for entry in json.loads(tab.open_round("roster")))


def wait_for_shares(tab, count):
    tab.until(lambda: shares_in(tab) == count)


class Wire:
    """A tab's socket. It can hold up what passes either way, and `rewrite` may edit each message from the server."""

    def __init__(self, tab, rewrite=lambda message: None):
        self.holds_sent = self.holds_heard = False
        self.rewrite, self.sent = rewrite, []
        tab.page.route_web_socket(re.compile(r"/socket(?!.*spare)"), self._join)
        tab.page.reload()
        tab.wait_until_present()

    def _join(self, socket):
        self.socket, server, self._held = socket, socket.connect_to_server(), []

        def say(text):
            self.sent.append(json.loads(text))
            self._held.append((server, text)) if self.holds_sent else server.send(text)

        def hear(text):
            self.rewrite(message := json.loads(text))
            text = json.dumps(message)
            self._held.append((socket, text)) if self.holds_heard else socket.send(text)

        socket.on_message(say)
        server.on_message(hear)

    def cut(self):
        self.holds_sent = self.holds_heard = True

    def deliver(self):
        self.holds_sent = self.holds_heard = False
        for end, text in self._held:
            end.send(text)

    def mend(self):
        """Lose what was held, and close the socket so that the page opens another."""
        self.holds_sent = self.holds_heard = False
        self.socket.close()
