"""Ordinary things, done to an honest server, raise no alarm."""

import os
import random
from contextlib import suppress

import pytest
from playwright.sync_api import Error

from tests.support.expectations import expect
from tests.support.programs import eventually
from tests.support.table import Table

# Like a browser's translator, but it heeds no `translate="no"`.
TRANSLATOR = """new MutationObserver(() => {
  for (const seed of document.querySelectorAll(".seed:not(:has(font))")) seed.innerHTML = "<font>幸運の竜</font>";
}).observe(document, {subtree: true, childList: true})"""

# Any alarm that is ever shown is kept, whatever page follows.
ALARM_WATCH = """new MutationObserver(() => {
  const alarm = document.querySelector(".alarm:not([hidden])");
  if (alarm) localStorage.alarmSeen = alarm.textContent;
}).observe(document, {subtree: true, attributes: true})"""

# Playwright would wait for the first navigation before it did anything more.
SEND_TWICE = """([seeds, gapMs]) => seeds.forEach((seed, index) => setTimeout(() => {
  const field = document.querySelector("[name=client_seed]");
  field.value = seed;
  field.form.requestSubmit();
}, index * gapMs))"""

ROTATE_AND_LEAVE = """fetch("/fairness", {
  method: "POST", body: new FormData(document.querySelector("#seeds form")), redirect: "manual"})"""


def report_of(table):
    table.page.goto("/fairness")
    table.page.locator("[data-witness]").first.wait_for()
    expect(table.page.locator("#witness-alarm")).to_be_hidden()
    return table.page.locator("#witness-report")


@pytest.mark.parametrize(("latency_ms", "gap_ms"), [(600, 300), (2500, 3200)])
def test_a_client_seed_corrected_on_a_slow_link(table, latency_ms, gap_ms):
    report_of(table.sit())
    table.slow_down(latency_ms)
    table.page.evaluate(SEND_TWICE, [["lucky seve", "lucky seven"], gap_ms])
    expect(table.page.locator("[data-client-seed]")).to_have_text("lucky seve")
    table.slow_down(0)
    table.page.wait_for_load_state()
    expect(report_of(table)).not_to_contain_text("cannot vouch")


def test_a_translator_that_rewrites_the_seeds(table):
    table.sit().rotate("lucky dragon").page.add_init_script(TRANSLATOR)
    table.page.goto("/baccarat")
    expect(table.page.locator("[data-client-seed]")).to_have_text("幸運の竜")
    table.play("tie")
    expect(table.page.locator("#table-alarm")).to_be_hidden()
    expect(report_of(table.rotate("next"))).to_contain_text("1 deal verified")


def test_a_report_that_loads_as_another_player_takes_the_browser_over(table, new_table):
    other = new_table().sit()

    def change_player(route):
        cookies = "; ".join(f"{cookie['name']}={cookie['value']}" for cookie in other.page.context.cookies())
        route.fulfill(response=route.fetch(headers=route.request.headers | {"cookie": cookies}))

    table.sit().page.route("**/fairness/pairs*", change_player)
    expect(report_of(table)).to_contain_text("nothing is verified")


def test_word_of_a_rotation_that_reaches_the_next_player(table, new_table):
    """The page that would have shown it is never loaded, so the message waits through a sign-in."""
    account = new_table().sit().sign_up()
    signing_in = table.sit().sign_up().page.context.new_page()
    signing_in.goto("/account/sign-in?next=/fairness")
    report_of(table)
    table.page.evaluate(ROTATE_AND_LEAVE)
    signing_in.get_by_label("Name").fill(f"Ana {account.player_id}")
    signing_in.get_by_label("Password").fill("correct horse battery")
    signing_in.get_by_role("button", name="Sign in").click()
    expect(signing_in.locator("[data-rotated]")).to_be_visible()
    signing_in.locator("[data-witness]").first.wait_for()
    assert signing_in.locator("#witness-alarms li").all_inner_texts() == []


def test_deals_lost_to_a_reload_or_to_erased_notes_are_not_blamed_on_another_device(table):
    def lose_the_deals(socket):
        socket.connect_to_server().on_message(lambda text: '"dealt"' in text or socket.send(text))

    table.page.route_web_socket("**/socket*", lose_the_deals)
    table.sit().set_up_run(500)
    table.button("Start").click()
    eventually(lambda: table.page.wait_for_timeout(50) or table.settled_ids())
    expect(report_of(table)).to_contain_text("100 deals unwitnessed: asked for here")
    table.page.evaluate("localStorage.clear()")
    expect(report_of(table)).to_contain_text("100 deals unwitnessed: played before these notes begin")
    expect(report_of(table)).not_to_contain_text("another device")


def has_left(page):
    with suppress(Error):
        page.goto("about:blank")
    return page.url == "about:blank"


class Wanderer:
    """A player who starts things and seldom waits for them to end."""

    def __init__(self, table, seed):
        self.chance, self.tab = random.Random(seed), table
        self.tabs = [table, Table(table.page.context.new_page(), table.site).open()]
        self.is_guest = True

    def visit(self, path):
        if not self.tab.page.url.endswith(path):
            self.tab.page.goto(path, wait_until="domcontentloaded")
        return self.tab.page

    def deal(self):
        page = self.visit("/baccarat")
        page.locator("#deal:not([disabled])").wait_for()
        for key in "1" + self.chance.choice("pbt") + "d" * self.chance.randint(1, 3):
            page.keyboard.press(key)

    def run(self):
        self.visit("/baccarat").wait_for_selector("#deal:not([disabled])")
        self.tab.set_up_run(self.chance.choice([3, 150]))
        self.tab.page.get_by_role("radio", name=self.chance.choice(["Flat", "Paroli", "D’Alembert"])).check()
        self.tab.button("Start").click()

    def rotate(self):
        seeds = [f"lucky {self.chance.randrange(100)}" for _ in range(self.chance.randint(1, 3))]
        self.visit("/fairness").evaluate(SEND_TWICE, [seeds, self.chance.choice([0, 100, 400])])

    def reload(self):
        self.tab.page.reload(wait_until="commit")

    def back(self):
        self.tab.page.go_back(wait_until="commit")

    def change_tab(self):
        self.tab = self.tabs[self.tab is self.tabs[0]]

    def change_link(self):
        self.tab.slow_down(self.chance.choice([0, 0, 150, 400]))

    def sign_up(self):
        if self.is_guest:
            self.is_guest = False
            self.tab.sign_up()

    def wander(self, steps):
        for tab in self.tabs:
            tab.page.set_default_timeout(3000)
        everyday = [self.deal, self.rotate, self.change_tab] * 3 + [self.run] * 2
        for act in self.chance.choices([*everyday, self.reload, self.back, self.change_link, self.sign_up], k=steps):
            # A step may find its page gone, as a player's might.
            with suppress(Error):
                act()
                self.tab.page.wait_for_timeout(self.chance.choice([0, 50, 300]))

    def leave(self):
        """The tabs are emptied, because closing one that is still sending a form can wait for ever."""
        for tab in self.tabs:
            eventually(lambda page=tab.page: has_left(page))


@pytest.mark.parametrize("seed", range(int(os.environ.get("GANBATE_TEST_WANDERS", "2"))))
@pytest.mark.slow
def test_ordinary_things_at_random(table, seed):
    table.page.context.add_init_script(ALARM_WATCH)
    table.sit().play("tie")
    wanderer = Wanderer(table, seed)
    wanderer.wander(30)
    last = Table(table.page.context.new_page(), table.site)
    wanderer.leave()
    # A rotation that was under way may yet win over the first try.
    for _ in range(2):
        last.page.goto("/fairness")
        last.button("Rotate and reveal").click()
        last.page.get_by_role("status").first.wait_for()
    report = report_of(last)
    assert last.page.evaluate("localStorage.alarmSeen") is None
    assert report.locator("[data-witness=verified], [data-witness=partial]").count() > 1
