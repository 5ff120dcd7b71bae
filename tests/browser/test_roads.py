import json

import pytest

from tests.browser.test_everyone import OFF_SCREEN, TOO_SMALL
from tests.browser.test_shoe_ritual import shoe_on
from tests.support import vectors
from tests.support.accessibility import violations
from tests.support.expectations import expect
from tests.support.programs import eventually

WINNERS = {"P": "player", "B": "banker", "T": "tie"}
STORE_AS_ANOTHER_TAB = """(beads) => {
  localStorage.setItem("ganbate.beads.single-deck", beads);
  dispatchEvent(new StorageEvent("storage", { key: "ganbate.beads.single-deck" }));
}"""


def store(table, outcomes, *, reload=True, **pairs):
    flags = {"player_pair": False, "banker_pair": False, **pairs}
    beads = [{"id": f"old-{index}", "winner": WINNERS[mark], **flags} for index, mark in enumerate(outcomes)]
    table.page.evaluate(STORE_AS_ANOTHER_TAB, json.dumps(beads))
    if reload:
        table.open()


def marks(table, road):
    return table.page.locator(f"[data-road={road}] [data-mark]").evaluate_all(
        "all => all.map(({dataset: {col, row, mark, ties}}) => [Number(col), Number(row), mark, Number(ties ?? 0)])"
    )


def stored_ids(table):
    return [bead["id"] for bead in table.stored_beads()]


def test_the_page_draws_the_vectors(table):
    table.sit().wait_for_socket()
    for vector in vectors.load("roads"):
        store(table, vector["outcomes"], reload=False)
        assert marks(table, "big_road") == vector["big_road"]
        for road in ("big_eye_boy", "small_road", "cockroach_pig"):
            assert [cell[:3] for cell in marks(table, road)] == vector[road]


def test_counts_pair_dots_and_previews(table):
    store(table.sit(), "BBTP", banker_pair=True)
    assert table.page.locator("[data-count]").all_inner_texts() == ["2", "1", "1", "4", "0"]
    expect(table.beads.locator(".pair-dot.banker")).to_have_count(4)
    expect(table.page.locator("#roads [data-ask=P] b i").first).to_have_accessible_name("big eye boy: red")
    expect(table.page.locator("#roads [data-ask=B] b i").first).to_have_accessible_name("big eye boy: blue")


def test_the_last_360_are_kept_with_the_newest_in_view(table):
    store(table.sit(), "BP" * 180)
    table.play("tie")
    assert stored_ids(table) == [*(f"old-{index}" for index in range(1, 360)), *table.settled_ids()]
    table.page.locator(".boards").scroll_into_view_if_needed()
    for road in ("bead_plate", "big_road", "cockroach_pig"):
        expect(table.page.locator(f"[data-road={road}] [data-mark]").last).to_be_in_viewport(ratio=0.9)


def test_a_reload_among_the_beats_neither_loses_nor_doubles_a_bead(table):
    table.sit(squeeze=True).play("tie")
    table.spot("banker").click()
    table.deal_button.click()
    expect(table.cards).to_have_count(2)
    for _ in range(2):
        table.open()
        expect(table.beads).to_have_count(2)
        assert stored_ids(table) == table.settled_ids()


def test_a_deal_that_settles_only_after_a_reload_gets_its_bead(table):
    table.sit().spot("banker").click()
    table.page.route("**/baccarat", lambda route: None, times=1)
    with table.page.expect_request("**/baccarat") as late:
        table.deal_button.click()
    table.open()
    expect(table.beads).to_have_count(0)
    sent = table.page.request.post("/baccarat", form=late.value.post_data_json, headers=late.value.headers)
    expect(table.beads).to_have_count(1)
    assert (sent.status, stored_ids(table)) == (200, table.settled_ids())


@pytest.mark.parametrize(
    "sabotage",
    [
        """for (const area of ["localStorage", "sessionStorage"])
             Object.defineProperty(window, area, {get() { throw new DOMException("", "SecurityError"); }})""",
        "Storage.prototype.setItem = () => { throw new DOMException('', 'QuotaExceededError'); }",
        "Storage.prototype.getItem = () => '{not json'",
        """localStorage.setItem('ganbate.beads.single-deck', '[null, 3, {"id": 1}]');
           localStorage.setItem('ganbate.preferences', '[]')""",
    ],
    ids=["blocked", "full", "unreadable", "wrong shapes"],
)
def test_bad_storage_does_not_stop_play(table, sabotage):
    table.sit().page.add_init_script(sabotage)
    table.open().spot("tie").click()
    table.deal_button.click()
    table.page.keyboard.press("Escape")
    expect(table.beads).to_have_count(1)
    expect(table.open().beads).to_have_count(1)


def test_two_tabs_agree_but_the_one_dealing_waits_for_its_verdict(table, second_tab):
    table.sit(squeeze=True).spot("banker").click()
    table.deal_button.click()
    expect(table.cards).to_have_count(2)
    other = second_tab()
    other.play("tie")
    expect(other.beads).to_have_count(2)
    eventually(lambda: len(table.stored_beads()) == 2)
    assert table.beads.count() == 0
    table.page.keyboard.press("Escape")
    expect(table.beads).to_have_count(2)
    assert stored_ids(table) == table.settled_ids()
    other.play()
    expect(table.beads).to_have_count(3)


def test_cleared_roads_stay_cleared(table, second_tab):
    table.sit().play("tie")
    other = second_tab()
    table.button("Clear roads").click()
    table.button("Keep them").click()
    expect(table.beads).to_have_count(1)
    table.button("Clear roads").click()
    table.button("Clear for good").click()
    expect(other.beads).to_have_count(0)
    other.play("tie")
    table.page.evaluate("localStorage.clear()")
    assert stored_ids(table.open()) == table.settled_ids()[1:]


@pytest.mark.parametrize("is_open", [True, False])
def test_a_clearing_reaches_another_device(table, another_device, is_open):
    table.sit().play("tie")
    other = another_device(table)
    expect(other.open().beads).to_have_count(1)
    if not is_open:
        other.page.goto("/bets")
    table.button("Clear roads").click()
    table.button("Clear for good").click()
    expect(table.beads).to_have_count(0)
    table.play("tie")
    (other if is_open else other.open()).page.locator(f"a.bead[href$='{table.settled_ids()[1]}']").wait_for()
    assert stored_ids(other) == table.settled_ids()[1:]


def test_signing_up_keeps_the_roads_and_another_player_starts_afresh(table):
    page = table.page
    store(table.sit(), "BP")
    expect(table.sign_up().beads).to_have_count(2)
    page.goto("/account")
    table.button("Sign out").click()
    assert table.sit().stored_beads() == []


def test_a_bead_leads_to_its_deal_which_replays(table):
    table.sit().play("tie")
    count = table.cards.count()
    table.beads.click()
    assert table.page.url.endswith(f"/bets/{table.settled_ids()[0]}")
    table.button("Replay").click()
    expect(table.verdict).to_have_count(0)
    expect(table.verdict).to_be_visible()
    assert (table.cards.count(), len(table.settled_ids())) == (count, 1)


def test_the_felt_repeats_the_big_road_and_its_preview(table):
    store(table.sit(), "BBTP" * 60)
    page = table.page
    felt, board = (page.locator(f"{road} [data-mark]") for road in ("[data-felt-road]", "[data-road=big_road]"))
    markup = "all => all.map((mark) => mark.outerHTML)"
    assert felt.evaluate_all(markup) == board.evaluate_all(markup)
    assert page.locator(".brief .asks").inner_html() == page.locator("#roads .asks").inner_html()
    for width, height in ((390, 664), (844, 390)):
        page.set_viewport_size({"width": width, "height": height})
        expect(felt.last).to_be_in_viewport(ratio=0.9)


def test_an_arrow_shows_each_way_that_a_road_scrolls(table):
    store(table.sit(), "BP" * 60)
    road = table.page.locator(".big-road .scroller")
    arrows = "road => ['::before', '::after'].map((edge) => getComputedStyle(road, edge).content !== 'none')"
    assert road.evaluate(arrows) == [True, False]
    road.evaluate("road => road.scrollTo(0, 0)")
    expect(road).to_have_attribute("data-newer", "")
    assert road.evaluate(arrows) == [False, True]


# How many shapes each derived road has among its marks, and how many colours.
LOOKS = """() => ["big_eye_boy", "small_road", "cockroach_pig"].map((road) => {
  const styles = [...document.querySelectorAll(`[data-road=${road}] i`)].map((mark) => getComputedStyle(mark));
  const kinds = (look) => new Set(styles.map(look)).size;
  return [kinds((s) => s.borderRadius + s.transform), kinds((s) => s.backgroundColor + s.borderColor)];
})"""


def test_marks_differ_in_shape_only_by_the_setting_or_in_forced_colours(table):
    store(table.sit(), "BBPBBBPPBPBBPPPB")
    page = table.page
    assert page.evaluate(LOOKS) == [[1, 2]] * 3
    page.emulate_media(forced_colors="active")
    assert page.evaluate(LOOKS) == [[2, 2]] * 3
    page.emulate_media(forced_colors="none")
    table.prefer(shapes=True)
    assert table.open().page.evaluate(LOOKS) == [[2, 2]] * 3


def test_clear_roads_stays_beside_the_heading(table):
    page = table.sit().page
    for width in (1440, 1200, 1090, 900, 780, 360):
        page.set_viewport_size({"width": width, "height": 900})
        heading, button = page.locator("#roads-heading").bounding_box(), table.button("Clear roads").bounding_box()
        assert button["y"] < heading["y"] < button["y"] + button["height"], width


ASKED = """() => Object.fromEntries([...document.querySelectorAll("[data-road] .asked")].map(
  ({parentNode, dataset: {col, row, sample}}) => [parentNode.dataset.road, [Number(col), Number(row), sample]]))"""


def test_a_tall_phone_shows_all_five_roads_and_a_short_one_opens_them(table):
    page = table.page
    page.set_viewport_size({"width": 390, "height": 844})
    store(table.sit(), "BPBPBB")
    assert page.evaluate(OFF_SCREEN, ".scroller, [data-count], [data-ask], [data-spot], #deal") == []
    for side, bead, big, eye in (("Banker", "B", [4, 2], [2, 0, "r"]), ("Player", "P", [5, 0], [1, 1, "b"])):
        page.get_by_role("button", name=f"Ask {side}").click()
        asked = page.evaluate(ASKED)
        assert (asked["bead_plate"], asked["big_road"], asked["big_eye_boy"]) == ([1, 0, bead], [*big, bead], eye)
        assert (len(asked), table.beads.count()) == (5, 6)
    assert violations(page) + page.evaluate(TOO_SMALL) == []
    table.play("tie")
    assert page.evaluate(ASKED) == {}

    page.set_viewport_size({"width": 360, "height": 640})
    table.button("Show all five roads").click()
    expect(page.locator("#roads-sheet [data-road]")).to_have_count(5)
    assert page.evaluate(OFF_SCREEN, ".scroller, [data-count], #roads-sheet [data-ask]") == []
    page.keyboard.press("Escape")
    expect(page.locator("#roads [data-road]")).to_have_count(5)


def test_a_run_through_a_shoes_end_leaves_its_summary_and_the_new_shoes_roads(table):
    page = table.sit("/baccarat/classic").page
    table.set_up_run(120)
    table.button("Start").click()
    expect(page.locator("#shoe-summary")).to_contain_text("Shoe 1 is over")
    expect(table.notice).to_contain_text("120")
    ((length,),) = table.site.sql(
        "select count(*) from casino_deal where player_id = ? and shoe_number = 1", table.player_id
    )
    expect(page.locator("#shoe-summary .whole-road .bead")).to_have_count(length)
    expect(table.beads).to_have_count(120 - length)
    expect(page.locator("#shoe-number")).to_have_text("Shoe 2")
    expect(page.locator("#shoe-over, #stop, #table-alarm").filter(visible=True)).to_have_count(0)
    followed = shoe_on(page)
    page.evaluate("localStorage.clear()")
    assert shoe_on(table.open("/baccarat/classic").page) == followed
    assert [bead["id"] for bead in table.stored_beads("classic")] == table.settled_ids()[length:]
    page.get_by_role("link", name="The last shoe’s summary").click()
    expect(page.locator("[data-deal]")).to_have_count(length)
    assert violations(page) + page.evaluate(TOO_SMALL) == []
