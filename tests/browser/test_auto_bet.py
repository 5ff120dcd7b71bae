import json
import time

import pytest

from tests.support.expectations import expect


def test_a_custom_strategy_is_made_saved_tried_and_run(table):
    page = table.sit().page
    table.set_up_run(200)
    page.get_by_role("radio", name="Custom").check()
    page.get_by_label("Of what").select_option("deals")
    page.get_by_label("Action").select_option("switch")
    table.button("Add a rule").click()
    page.get_by_label("How many").last.fill("3")
    page.get_by_label("Of what").last.select_option("deals")
    page.get_by_label("Action").last.select_option("stop")
    table.button("Move this rule up").last.click()
    page.get_by_label("Save these rules as").fill("Three and out")
    table.button("Save").click()
    expect(table.button("Load Three and out")).to_be_visible()

    table.open().set_up_run(200)
    page.get_by_role("radio", name="Custom").check()
    table.button("Load Three and out").click()
    expect(page.get_by_label("Action").first).to_have_value("stop")
    page.get_by_label("Stop on loss").fill("1.000")
    table.button("Start").click()
    expect(page.locator("#auto-error")).to_contain_text("two ways")
    page.get_by_label("Stop on loss").fill("1,000")
    table.button("Dry run").click()
    expect(page.locator(".dry-run")).to_contain_text("One of your rules said to stop100.0%")
    assert table.settled_ids() == []

    table.button("Start").click()
    expect(table.notice).to_contain_text("one of your rules said to stop")
    expect(page.locator("#report-heading")).to_have_text("Your last run: Three and out")
    decided = table.site.sql("select wagers from casino_deal where player_id = ? and winner != 'tie'", table.player_id)
    assert [json.loads(wagers)[0][0] for (wagers,) in decided] == ["banker", "player", "banker"]
    assert [bead["id"] for bead in table.stored_beads()] == table.settled_ids()
    expect(page.locator("[data-luck=wagered]")).to_have_text(f"{len(table.settled_ids())}.00")


def test_a_double_click_deletes_one_strategy_and_undo_brings_it_back(table):
    """The clicks carry their own times, so that a busy machine cannot stretch the gap between them."""
    page = table.sit().page
    table.set_up_run(1)
    page.get_by_role("radio", name="Custom").check()
    for name in "ABC":
        page.get_by_label("Save these rules as").fill(name)
        table.button("Save").click()
        table.button(f"Delete {name}").wait_for()
    devtools = page.context.new_cdp_session(page)

    def click(box, at):
        place = {"x": box["x"] + box["width"] / 2, "y": box["y"] + box["height"] / 2, "timestamp": at}
        for kind in ("mousePressed", "mouseReleased"):
            devtools.send("Input.dispatchMouseEvent", {"type": kind, "button": "left", "clickCount": 1, **place})

    # The second click comes at once, or else when the next row has taken the first one's place.
    for is_slow in (False, True):
        table.button("Delete A").hover()
        box, now = table.button("Delete A").bounding_box(), time.time()
        click(box, now)
        if is_slow:
            expect(page.locator("#saved li")).to_have_text(["B", "C"])
        click(box, now + 0.4 * is_slow)
        expect(page.locator("#strategy-status")).to_contain_text("Deleted “A”")
        expect(page.locator("#saved li")).to_have_text(["B", "C"])
        page.get_by_role("dialog").get_by_role("button", name="Undo").press("Enter")
        expect(page.locator("#saved li")).to_have_text(["A", "B", "C"])


def test_no_hand_is_settled_before_the_last_was_shown(table):
    table.page.add_init_script(
        """window.shownWhenAsking = [];
        const send = WebSocket.prototype.send;
        WebSocket.prototype.send = function (text) {
          if (text.includes('"next"')) shownWhenAsking.push(
            ["[data-verdict]", ".bead[data-mark]"].map((selector) => document.querySelectorAll(selector).length));
          send.call(this, text);
        };"""
    )
    table.sit(speed="fast").set_up_run(3)
    table.button("Start").click()
    expect(table.notice).to_contain_text("every deal was played. 3 deals")
    assert table.page.evaluate("shownWhenAsking") == [[1, 1], [1, 2], [1, 3]]


@pytest.mark.parametrize(("speed", "batch"), [("normal", 1), ("instant", 100)])
def test_stop_takes_effect_within_a_batch(table, speed, batch):
    table.sit(speed=speed).set_up_run(10_000)
    table.button("Start").click()
    expect(table.page.get_by_role("progressbar")).to_be_visible()
    shown = table.button("Stop").evaluate("stop => (stop.click(), document.querySelector('progress').value)")
    expect(table.notice).to_contain_text("you pressed Stop")
    assert shown <= len(table.settled_ids()) <= shown + batch
    expect(table.deal_button).to_contain_text("again · 1.00")


def test_the_hotkey_opens_the_sheet_and_stops_the_run(table):
    press = table.sit(speed="normal").page.keyboard.press
    table.wait_for_socket()
    press("t")
    press("a")
    table.button("Start").click()
    expect(table.button("Stop")).to_be_visible()
    press("a")
    expect(table.notice).to_contain_text("you pressed Stop")


def test_the_side_panel_leaves_the_table_in_play_and_follows_its_chips(table):
    page = table.sit().page
    table.set_up_run(2)
    for width in (1200, 1440):
        page.set_viewport_size({"width": width, "height": 760})
        right_edges = page.locator("#game, #game button").evaluate_all(
            "parts => parts.map(part => part.getBoundingClientRect().right)"
        )
        assert max(right_edges) <= page.locator("#auto-sheet").bounding_box()["x"]
    page.get_by_label("Stop on loss").press_sequentially("2k")
    assert table.stakes() == {"banker": 100}
    table.spot("tie").click()
    page.keyboard.press("t")
    expect(page.locator("#auto-base")).to_have_text("1.00 on Banker, 2.00 on Tie")
    table.button("Start").click()
    expect(table.notice).to_contain_text("2 deals")
    page.get_by_label("Stop on loss").press("Escape")
    expect(page.locator("#auto-sheet")).to_be_hidden()


CUT_OFF = """() => [...document.querySelectorAll(".rule select")].flatMap((select) =>
  [...select.options].filter((option) => {
    select.form.reset();
    select.form.elements.mode.value = "custom";
    option.selected = true;
    const probe = select.cloneNode();
    probe.append(option.cloneNode(true));
    Object.assign(probe.style, {position: "absolute", maxWidth: "none"});
    select.after(probe);
    const needed = probe.offsetWidth;
    probe.remove();
    return select.offsetWidth < needed || select.getBoundingClientRect().right > innerWidth;
  }).map((option) => option.text))"""


def test_no_rules_words_are_cut_off_on_a_narrow_phone(new_table):
    table = new_table(viewport={"width": 360, "height": 640}).sit()
    table.set_up_run(1)
    table.page.get_by_role("radio", name="Custom").check()
    table.page.evaluate("document.documentElement.style.setProperty('--sans', 'DejaVu Sans')")
    assert table.page.evaluate(CUT_OFF) == []


def test_a_reload_ends_the_run_and_says_so(table):
    table.sit(speed="normal").set_up_run(100)
    table.button("Start").click()
    expect(table.button("Stop")).to_be_focused()
    expect(table.open().notice).to_contain_text("its page was closed or lost its connection.")
    expect(table.notice).to_contain_text(f"{len(table.settled_ids())} deal")
    assert table.site.sql("select told from casino_runclaim where player_id = ?", table.player_id) == [(1,)]


def test_a_new_tab_offers_the_base_bet_again_not_a_raised_one(table, second_tab):
    table.sit_before(lambda hands: hands.winner == "player")
    table.set_up_run(2)
    table.page.get_by_role("radio", name="Martingale").check()
    table.button("Start").click()
    expect(table.notice).to_contain_text("2 deals")
    expect(second_tab().deal_button).to_contain_text("again · 1.00")


def test_nothing_is_played_while_the_tab_is_hidden(table):
    def set_hidden(hidden):
        table.page.evaluate(
            """hidden => {
              Object.defineProperty(document, "hidden", {value: hidden, configurable: true});
              document.dispatchEvent(new Event("visibilitychange"));
            }""",
            hidden,
        )

    table.sit().set_up_run(150)
    set_hidden(True)
    table.button("Start").click()
    expect(table.page.locator("#run-progress")).to_contain_text("Deal 100 of 150")
    table.page.wait_for_timeout(500)
    assert len(table.settled_ids()) == 100
    set_hidden(False)
    expect(table.notice).to_contain_text("150 deals")


def bytes_of_data(devtools):
    """The heap's objects and strings. Its total would count compiled code too, which comes and goes."""
    chunks = []

    def keep(event):
        chunks.append(event["chunk"])

    devtools.on("HeapProfiler.addHeapSnapshotChunk", keep)
    devtools.send("HeapProfiler.takeHeapSnapshot")
    devtools.remove_listener("HeapProfiler.addHeapSnapshotChunk", keep)
    heap = json.loads("".join(chunks))
    fields, kinds = heap["snapshot"]["meta"]["node_fields"], heap["snapshot"]["meta"]["node_types"][0]
    types, sizes = (heap["nodes"][fields.index(name) :: len(fields)] for name in ("type", "self_size"))
    data = ("object", "array", "closure", "string", "concatenated string", "sliced string")
    return sum(size for kind, size in zip(types, sizes, strict=True) if kinds[kind] in data)


def counters_at_rest(page, devtools):
    """The lowest of several counts, because the page may still be asking its socket for an update."""
    counts = []
    for _ in range(4):
        page.wait_for_timeout(250)
        devtools.send("HeapProfiler.collectGarbage")
        counts.append(devtools.send("Memory.getDOMCounters"))
    return min(counts, key=lambda count: count["jsEventListeners"])


@pytest.mark.slow
def test_the_page_is_no_larger_after_four_thousand_deals_than_after_one(new_table):
    """The roads hold 360 deals both times; how many dots and marks those make is chance."""
    table = new_table(unused=True).sit()  # The counts cover the whole process, and so what other tests left in it.
    devtools = table.page.context.new_cdp_session(table.page)
    sizes = []
    for deals in (1000, 3000):
        table.set_up_run(deals)
        table.button("Start").click()
        expect(table.notice).to_contain_text(f"{deals:,} deals", timeout=180_000)
        expect(table.beads).to_have_count(360)
        # A request that is under way has listeners of its own, and the report's last part is the last to come.
        expect(table.page.locator("[data-report=place]")).to_be_attached(timeout=180_000)
        # A court card is hundreds of nodes, and which cards came last is chance too.
        table.page.locator(".slot").evaluate_all("slots => slots.forEach(slot => slot.replaceChildren())")
        table.page.screenshot()  # Makes the browser lay out, and so let go of them.
        counters = counters_at_rest(table.page, devtools)
        by_chance = table.page.locator(".grid *").count()
        heap = bytes_of_data(devtools)
        sizes.append((counters["nodes"] - by_chance, counters["jsEventListeners"], heap))
    (nodes, listeners, heap), (later_nodes, later_listeners, later_heap) = sizes
    print(f"Nodes, listeners and bytes of data: {sizes}")
    assert later_nodes <= nodes + 150
    assert later_listeners <= listeners
    assert later_heap <= heap * 1.05


def test_a_dry_run_is_given_up_when_its_plan_changes(table):
    page = table.sit().page
    table.set_up_run(5)
    page.route("**/dry-run", lambda route: None, times=1)
    table.button("Dry run").click()
    expect(page.locator("#dry-run")).to_contain_text("Playing pretend runs")
    with page.expect_event("requestfailed"):
        page.get_by_label("Deals", exact=True).fill("7")
    expect(page.locator("#auto-error")).to_be_empty()
    table.button("Dry run").click()
    expect(page.locator(".dry-run")).to_contain_text("over 7 deals")


@pytest.mark.parametrize(
    ("button", "said"), [("Dry run", "sign-in has ended"), ("Compare", "sign-in has ended"), ("Start", "signed out")]
)
def test_the_sheet_says_that_the_sign_in_has_ended(table, button, said):
    table.sit().set_up_run(7)
    table.site.sql("update accounts_player set session_epoch = session_epoch + 1 where id = ?", table.player_id)
    table.page.locator("#auto-form footer button", has_text=button).click()
    expect(table.page.locator("#auto-error")).to_contain_text(said)
    expect(table.page.locator("#auto-deals")).to_have_value("7")
    expect(table.notice).not_to_contain_text("may have been played")
