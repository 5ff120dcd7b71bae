import pytest

from casino.baccarat.narration import closing_line, narrate
from tests.support.expectations import expect
from tests.support.table import six_cards

# Notes what the page shows each time that it changes.
WATCH = """() => {
  window.seen = [];
  const text = (selector) => document.querySelector(selector)?.textContent.trim() ?? "";
  new MutationObserver(() => seen.push({
    cards: [...document.querySelectorAll("[data-card]")].map((card) => Number(card.dataset.card)),
    points: {player: text("#points-player"), banker: text("#points-banker")},
    line: text("#dealer-line"),
    verdict: text("[data-verdict]"),
    visit: text("#visit"),
    secrets: [text("[data-balance-cents]"), text("#allowance"), text(".counts"), text("[data-nonce]"),
      document.querySelectorAll("[data-mark], .glow, [data-payout-cents]").length,
      localStorage.getItem("ganbate.beads.single-deck"), /Net/.test(text("#announcer"))],
  })).observe(document.body, {subtree: true, childList: true, attributes: true});
}"""

ANIMATED = """() => {
  window.animated = new Set();
  const animate = Element.prototype.animate;
  Element.prototype.animate = function (frames, timing) {
    frames.flatMap(Object.keys).forEach((name) => animated.add(name));
    return animate.call(this, frames, timing);
  };
}"""


def test_cards_land_one_by_one_and_nothing_tells_the_result_early(table):
    hands = table.sit_before(six_cards("player"), speed="fast")
    table.spot("player").click()
    table.page.evaluate(WATCH)
    table.play()
    seen = table.page.evaluate("seen")
    early = [state for state in seen if not state["verdict"]]
    assert all(state["secrets"] == seen[0]["secrets"] for state in early)
    assert all(now != before for now, before in zip(seen[-1]["secrets"], seen[0]["secrets"], strict=True))
    assert {state["visit"] for state in early} == {seen[0]["visit"]}

    beats = narrate(hands)
    lines = list(dict.fromkeys(state["line"] for state in seen if state["line"]))
    assert lines == ["Place your chips, then deal.", *(beat.line for beat in beats), closing_line(hands)]
    for count, beat in enumerate((beat for beat in beats if beat.side), start=1):
        state = next(state for state in early if len(state["cards"]) == count)
        assert beat.card in state["cards"]
        assert state["points"][beat.side] == str(beat.points)


def test_the_verdict_rests_with_what_each_spot_paid(table):
    table.sit_before(lambda hands: hands.winner == "player" and hands.player.natural)
    table.spot("player").click()
    table.chip("5").click()
    table.play("tie")
    for fact in ("Player wins", "+97.02", "1.92×", "Edge Rebate 2.02"):
        expect(table.verdict).to_contain_text(fact)
    expect(table.spot("player")).to_contain_text("Paid 200.00")
    expect(table.spot("tie")).to_contain_text("Lost 5.00")
    expect(table.spot("player").locator(".glow")).to_be_visible()
    expect(table.spot("banker").locator(".glow")).to_have_count(0)
    expect(table.page.locator("#allowance")).to_have_text("49,895.00")
    assert (table.balance(), table.stakes()) == (1_009_702, {})


def test_a_double_click_is_one_deal_even_at_instant_speed(table):
    """The page's clock stands still, so that a busy machine cannot stretch the gap between the clicks."""
    page = table.page
    page.clock.install()
    table.sit().spot("banker").click()
    page.clock.pause_at(page.evaluate("Date.now()") / 1000 + 10)
    table.deal_button.dblclick()
    expect(table.verdict).to_be_visible()
    page.clock.run_for(450)
    table.deal_button.click(force=True)
    page.clock.resume()
    expect(table.deal_button).to_be_enabled()
    assert len(table.settled_ids()) == 1


@pytest.mark.parametrize("reaches_server", [True, False])
def test_a_dropped_connection_is_retried_with_the_same_key(table, reaches_server):
    table.sit().spot("banker").click()
    keys, mended = [], []

    def drop(route):
        keys.append(route.request.post_data_json["request_key"])
        if mended:
            return route.continue_()
        if reaches_server:
            route.fetch()
        return route.abort()

    table.page.route("**/baccarat", drop)
    table.deal_button.click()
    expect(table.notice).to_contain_text("connection dropped")
    assert table.stakes() == {"banker": 10000}
    mended.append(True)
    expect(table.verdict).to_be_visible()
    expect(table.notice).to_be_empty()
    assert (len(keys) > 1, len(set(keys))) == (True, 1)
    assert [bead["id"] for bead in table.stored_beads()] == table.settled_ids()
    assert len(table.settled_ids()) == 1


def test_a_refusal_by_the_server_leaves_the_chips(table):
    table.without_socket().sit().spot("banker").click()
    table.set_balance(5000)
    table.deal_button.click()
    expect(table.notice).to_contain_text("Too few Coins")
    assert (table.stakes(), table.settled_ids(), table.balance()) == ({"banker": 10000}, [], 5000)
    table.button("Free top-up").click()
    expect(table.button("Free top-up")).to_be_hidden()
    assert (table.stakes(), table.balance()) == ({"banker": 10000}, 1_000_000)
    table.play()


def test_a_rotation_in_another_tab_is_told_and_the_next_press_deals(table, second_tab):
    table.without_socket().sit().spot("tie").click()
    other = second_tab().page
    other.goto("/fairness")
    other.get_by_role("button", name="Rotate").click()
    commitment = other.locator("[data-commitment]").inner_text()
    table.deal_button.click()
    expect(table.notice).to_contain_text("rotated")
    expect(table.page.locator("[data-commitment]")).to_have_text(commitment)
    table.play()
    assert len(table.settled_ids()) == 1


@pytest.mark.parametrize("how", ["tap", "key"])
def test_the_verdict_can_be_skipped_to(table, how):
    table.page.clock.install()
    table.sit(speed="normal").spot("tie").click()
    table.page.clock.pause_at(table.page.evaluate("Date.now() / 1000 + 5"))
    with table.page.expect_response("**/baccarat"):
        table.deal_button.click()
    expect(table.verdict).to_have_count(0)
    table.spot("banker").click(force=True) if how == "tap" else table.page.keyboard.press("Escape")
    expect(table.verdict).to_be_visible()
    assert table.stakes() == {}
    expect(table.page.locator("#announcer")).to_contain_text("Net")


def test_signing_up_in_another_tab_does_not_disturb_the_table(table, second_tab):
    table.sit().spot("tie").click()
    second_tab().sign_up()
    table.play()
    assert len(table.settled_ids()) == 1


def test_a_table_whose_session_is_gone_offers_a_seat_again(table):
    table.sit().spot("tie").click()
    table.page.context.clear_cookies(name="ganbate_session")
    table.deal_button.click()
    expect(table.page.get_by_role("button", name="I am 18")).to_be_visible()


@pytest.mark.parametrize(("motion", "properties"), [("no-preference", {"transform", "opacity"}), ("reduce", set())])
def test_only_transform_and_opacity_are_animated(new_table, motion, properties):
    table = new_table(reduced_motion=motion).sit(speed="fast")
    table.page.evaluate(ANIMATED)
    table.play("player", "tie")
    assert set(table.page.evaluate("[...animated]")) - {"offset"} == properties


def test_a_repeated_verdict_is_announced_again(table):
    table.sit().play("tie")
    expect(table.page.locator("#announcer")).to_contain_text("Balance")
    table.beads.click()
    spoken = []
    for _ in range(2):
        table.button("Replay").click()
        expect(table.verdict).to_be_visible()
        spoken.append(table.page.locator("#announcer").text_content())
    assert "Net" in spoken[0]
    assert spoken[0].strip() == spoken[1].strip()
    assert spoken[0] != spoken[1]


def test_sound_is_off_until_asked_for(table):
    table.page.add_init_script(
        """window.sounds = 0;
        const start = OscillatorNode.prototype.start;
        OscillatorNode.prototype.start = function (when) { sounds++; start.call(this, when); };"""
    )
    table.sit(speed="fast").play("tie")
    assert table.page.evaluate("sounds") == 0
    table.page.keyboard.press("m")
    table.play("tie")
    assert table.page.evaluate("sounds") > 0
