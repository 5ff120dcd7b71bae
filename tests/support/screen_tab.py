"""A room's screen in a browser, with its timers in the test's hands."""

from tests.support.expectations import expect
from tests.support.room_tab import RoomTab

# The pauses between beats and after a verdict are cut short, or kept waiting while the screen is frozen. A squeezer's
# seven seconds run out only when the test says so, and a reaction's four never do. Other timers are left alone.
TIMERS = """(() => {
  const setTimer = setTimeout;
  window.timers = { isFrozen: false, frozen: [], squeezes: [] };
  window.setTimeout = (call, ms = 0, ...rest) => {
    if (ms === 7000) return void timers.squeezes.push(call);
    if (ms === 4000) return;
    if (ms === 5000) return setTimer(call, 300);
    if (ms > 1450 || call.name !== "") return setTimer(call, ms, ...rest);
    return timers.isFrozen ? void timers.frozen.push(call) : setTimer(call, ms / 20);
  };
})()"""
# This notes when each verdict reaches the page, before the task that puts it there has ended.
NOTE_VERDICTS = """(() => {
  window.verdictTimes = [];
  new MutationObserver((changes) => {
    if (changes.some(({ target, addedNodes }) => target.id === "verdict" && addedNodes.length)) {
      verdictTimes.push(Date.now());
    }
  }).observe(document, { subtree: true, childList: true });
})()"""


class ScreenTab(RoomTab):
    def __init__(self, table):
        super().__init__(table)
        self.rows = self.page.locator("#standings > li")

    def open_by_code(self, join_code):
        self.page.add_init_script(TIMERS)
        self.page.goto("/screen")
        expect(self.page.get_by_label("Room code")).to_be_focused()
        self.page.keyboard.type(join_code)
        self.page.keyboard.press("Enter")
        return self

    def expect_phase(self, phase):
        expect(self.page.locator("main")).to_have_attribute("data-phase", phase)

    def total(self, spot):
        return self.page.locator(f"[data-total={spot}] .total-amount")

    def freeze(self):
        self.page.evaluate("timers.isFrozen = true")

    def thaw(self):
        self.page.evaluate("timers.isFrozen = false; timers.frozen.splice(0).forEach((call) => call())")

    def run_out_the_squeeze(self):
        self.page.evaluate("timers.squeezes.splice(0).forEach((call) => call())")
