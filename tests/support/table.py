"""The table as a player uses it, and a look behind it into the server's database."""

import json
import re
import sqlite3
from contextlib import closing
from dataclasses import dataclass
from pathlib import Path
from urllib.parse import urlsplit
from uuid import UUID

from casino.baccarat.tables import TABLES
from casino.baccarat.tables.single_deck import TABLE as SINGLE_DECK
from fairness.stream import commitment
from tests.support.cards import deal_hands
from tests.support.expectations import expect
from tests.support.play import client_seed_for

# A page asks for an update as soon as its socket opens. This notes that the answer has come.
NOTE_UPDATES = """(() => {
  const { send } = WebSocket.prototype;
  const note = ({ data }) => (window.isUpdated ||= /"type": ?"update"/.test(data));
  WebSocket.prototype.send = function (text) {
    this.addEventListener("message", note);
    send.call(this, text);
  };
})()"""
QUICK_RECONNECTIONS = """(() => {
  const setTimer = setTimeout;
  window.setTimeout = (call, ms, ...rest) => setTimer(call, call.name === "connect" ? 300 : ms, ...rest);
})()"""


def six_cards(winner):
    return lambda hands: hands.winner == winner and len(hands.player.cards + hands.banker.cards) == 6


def storing(preferences):
    return f"localStorage.setItem('ganbate.preferences', JSON.stringify({json.dumps(preferences)}))"


@dataclass
class Backstage:
    origin: str
    data_dir: Path

    def sql(self, statement, *values):
        with closing(sqlite3.connect(self.data_dir / "ganbate.sqlite3", timeout=20)) as database, database:
            return database.execute(statement, values).fetchall()


class Table:
    def __init__(self, page, site):
        self.page, self.site = page, site
        page.add_init_script(NOTE_UPDATES)
        self.deal_button = page.get_by_role("button", name=re.compile("^Deal"))
        self.verdict = page.locator("[data-verdict]")
        self.notice = page.locator("#notice")
        self.cards = page.locator("[data-hand] [data-card]")
        self.beads = page.locator("[data-road=bead_plate] [data-mark]")

    def sit(self, path="/baccarat", **preferences):
        self.arrive(path, **preferences)
        return self.ready()

    def sit_before(self, wanted, path="/baccarat", *, balance_cents=None, **preferences):
        """Sit down as a new guest whose first deal is one that `wanted` accepts, and return its hands."""
        self.post("/baccarat/confirm-age")
        ((self.player_id, seed),) = self.site.sql(
            "select player_id, next_seed from fairness_sealedseeds order by player_id desc limit 1"
        )
        if balance_cents is not None:
            self.set_balance(balance_cents)
        table = TABLES.get(urlsplit(path).path.rpartition("/")[2], SINGLE_DECK)
        client_seed = client_seed_for(seed, wanted, table)
        # The page offers a first client seed again if it finds one in its notes.
        offers = json.dumps([{"id": "0" * 16, "promised": commitment(seed), "seed": client_seed, "from": "table"}])
        with self.page.add_init_script(f"localStorage.setItem('ganbate.offers', '{offers}')"):
            self.open_with(path, preferences)
        self.ready()
        return deal_hands(table, seed, client_seed, 0)

    def arrive(self, path, **preferences):
        """Open a page as a new guest."""
        self.post("/baccarat/confirm-age")
        self.open_with(path, preferences)

    def post(self, path, **fields):
        """Post a form without drawing its page, which takes far longer. Return where the answer leads."""
        token = re.search('name="csrfmiddlewaretoken" value="(.*?)"', self.page.request.get("/rooms").text())[1]
        answer = self.page.request.post(path, form={"csrfmiddlewaretoken": token, **fields}, max_redirects=0)
        assert answer.status in (302, 303), answer.text()
        return answer.headers["location"]

    def open_with(self, path, preferences):
        with self.page.add_init_script(storing({"speed": "instant", **preferences})):
            self.page.goto(path)

    def without_socket(self):
        self.page.route_web_socket("**/socket*", lambda socket: None)
        return self

    def wait_for_socket(self):
        """Wait until the page's socket is open and has brought its first update."""
        self.page.wait_for_function("() => window.isUpdated", polling=20)
        return self

    def reconnect_quickly(self):
        """Cut short the pauses after which this browser's pages reopen their sockets, from their next load."""
        self.page.context.add_init_script(QUICK_RECONNECTIONS)
        return self

    def slow_down(self, latency_ms):
        self.devtools = getattr(self, "devtools", None) or self.page.context.new_cdp_session(self.page)
        speeds = {"offline": False, "downloadThroughput": -1, "uploadThroughput": -1}
        self.devtools.send("Network.enable")
        self.devtools.send("Network.emulateNetworkConditions", {"latency": latency_ms, **speeds})

    def set_up_run(self, deals):
        self.wait_for_socket().chip("1").click()
        self.spot("banker").click()
        self.button("Auto").click()
        self.page.get_by_label("Deals", exact=True).fill(str(deals))

    def sign_up(self):
        self.page.goto("/account/sign-up")
        self.page.get_by_label("Name").fill(f"Ana {self.player_id}")
        self.page.get_by_label("Password").fill("correct horse battery")
        self.button("Sign up").click()
        return self.ready()

    def open(self, path="/baccarat"):
        self.page.goto(path)
        return self.ready()

    def ready(self):
        self.page.locator("#deal:not([disabled])").wait_for()
        shown = self.page.locator("[data-commitment]").text_content()
        ((self.player_id,),) = self.site.sql(
            "select player_id from fairness_seedpair where server_seed_hash = ?", shown
        )
        return self

    def prefer(self, **preferences):
        """Takes effect when the page is next loaded."""
        self.page.evaluate(storing(preferences))

    def arrange(self, wanted, table=SINGLE_DECK):
        """Rotate so that the next deal is one that `wanted` accepts, and return its hands."""
        ((seed,),) = self.site.sql("select next_seed from fairness_sealedseeds where player_id = ?", self.player_id)
        client_seed, url = client_seed_for(seed, wanted, table), self.page.url
        self.rotate(client_seed).open(url)
        return deal_hands(table, seed, client_seed, 0)

    def rotate(self, client_seed):
        self.page.goto("/fairness")
        self.page.get_by_label("New client seed").fill(client_seed)
        self.button("Rotate and reveal").click()
        expect(self.page.get_by_role("status")).to_contain_text("Rotated")
        self.page.wait_for_load_state()
        return self

    def set_balance(self, cents):
        self.site.sql("update accounts_wallet set balance_cents = ? where player_id = ?", cents, self.player_id)

    def spot(self, name):
        return self.page.locator(f"[data-spot={name}]")

    def button(self, name):
        return self.page.get_by_role("button", name=name, exact=True)

    def chip(self, label):
        return self.page.get_by_role("radio", name=label, exact=True)

    def play(self, *spots):
        for name in spots:
            self.spot(name).click()
        self.deal_button.click()
        expect(self.verdict).to_be_visible()

    def stakes(self):
        stakes = self.page.locator("[data-spot]").evaluate_all(
            "spots => spots.map(spot => [spot.dataset.spot, Number(spot.dataset.stakeCents)])"
        )
        return {spot: cents for spot, cents in stakes if cents}

    def balance(self):
        return int(self.page.locator("[data-balance-cents]").get_attribute("data-balance-cents"))

    def stored_beads(self, table="single-deck"):
        return json.loads(self.page.evaluate(f"localStorage.getItem('ganbate.beads.{table}')"))

    def open_last_proof(self):
        self.page.goto(f"/bets/{self.settled_ids()[-1]}/prove")

    def settled_ids(self):
        rows = self.site.sql("select public_id from casino_deal where player_id = ? order by id", self.player_id)
        return [str(UUID(deal_id)) for (deal_id,) in rows]
