"""The witness, against a server that is honest until a test makes it cheat."""

import json
import re
import sys

import pytest

from casino.baccarat.tables import TABLES
from casino.strategies.presets import Preset
from fairness.stream import commitment
from tests.support.expectations import expect
from tests.support.programs import serving
from tests.support.table import Backstage, Table, six_cards

OTHER_SEED = "5" * 64


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    data_dir = tmp_path_factory.mktemp("crooked")
    with serving(
        data_dir, command=(sys.executable, "-m", "tests.support.cheating_server", "serve", "--port", "0")
    ) as origin:
        yield Backstage(origin, data_dir)


@pytest.fixture
def table(new_table, site):
    yield new_table().sit()
    (site.data_dir / "cheat").unlink(missing_ok=True)


def switch_on(cheat):
    return lambda table: (table.site.data_dir / "cheat").write_text(cheat)


def rewrite(*statements):
    def run(table):
        for statement in statements:
            table.site.sql(f"{statement} player_id = ?", table.player_id)

    return run


def swap_seed_and_commitment(table):
    """Each player gets a seed of their own, because commitments are unique."""
    seed = f"{table.player_id:064x}"
    rewrite(
        f"update fairness_sealedseeds set active_seed = '{seed}' where",
        f"update fairness_seedpair set server_seed_hash = '{commitment(seed)}' where retired_at is null and",
    )(table)


def saved_evidence(table):
    with table.page.expect_download() as saving:
        table.button("Save the evidence").click()
    return json.loads(saving.value.path().read_text())


def auto_bet(table, deals, preset="Flat"):
    table.wait_for_socket().button("Auto").click()
    table.page.get_by_role("radio", name=preset).check()
    table.page.get_by_label("Deals", exact=True).fill(str(deals))
    table.button("Start").click()
    expect(table.notice).to_contain_text("every deal was played", timeout=60_000)


def test_honest_play_is_verified_and_other_devices_are_unwitnessed(table, another_device):
    table.rotate(" \u00a0mine 🎴 ").open().chip("1").click()
    table.play("banker", "tie", "player_bonus", "either_pair")
    auto_bet(table, 120, "1-3-2-6")
    table.open("/baccarat/eight-deck").play("perfect_pair")
    another_device(table).open().play("tie")
    table.page.goto("/fairness")
    expect(table.page.locator("[data-witness=waiting]")).to_contain_text("122 deals noted")
    report = table.rotate("next").page.locator("[data-witness=verified]")
    for fact in ("122 deals verified", "first seen", "1 deal unwitnessed"):
        expect(report).to_contain_text(fact)
    expect(report).not_to_contain_text("cannot vouch")
    expect(table.page.locator("#witness-alarm")).to_be_hidden()


def test_one_action_proves_a_shoe_across_a_rotation(table):
    table.open("/baccarat/classic").play("banker")
    table.rotate("mid-shoe").open("/baccarat/classic").play("player")
    expect(table.page.locator("#table-alarm")).to_be_hidden()
    table.page.goto("/bets/shoes/classic/1")
    table.button("Prove the whole shoe").click()
    expect(table.page.locator("[data-finding=verified]")).to_contain_text("Hands: 2.")


def test_a_card_put_back_in_the_shoe_is_an_alarm_at_the_table(table):
    # After two hands of four cards, one card more would be an impossible shoe, which gets another alarm.
    table.open("/baccarat/classic").arrange(six_cards("banker"), TABLES["classic"])
    switch_on("card put back")(table)
    for _hand in range(3):
        table.play("banker")
    expect(table.page.locator("#table-alarm")).to_contain_text("Nonce 2: the shoe is not as the hands before left it")
    table.page.goto("/bets/shoes/classic/1")
    table.button("Prove the whole shoe").click()
    expect(table.page.locator("#proof")).to_contain_text("Hand 3: The shoe is not as the hand before left it")


def test_a_rotation_that_another_device_won_is_no_alarm(table, another_device):
    table.page.goto("/fairness")
    another_device(table).rotate("theirs")
    table.button("Rotate and reveal").click()
    expect(table.page.locator("[data-client-seed]")).to_have_text("theirs")
    expect(table.page.locator("[data-witness=waiting]")).to_contain_text("cannot vouch")
    expect(table.page.locator("#witness-alarm")).to_be_hidden()


CHEATS = {
    "server seed": (
        rewrite(f"update fairness_sealedseeds set active_seed = '{OTHER_SEED}' where"),
        "The server seed was swapped: the revealed one",
    ),
    "server seed and its commitment": (swap_seed_and_commitment, "no longer knows this commitment"),
    "client seed in play": (
        rewrite("update fairness_seedpair set client_seed = 'theirs' where retired_at is null and"),
        "The client seed was swapped",
    ),
    "client seed at rotation": (switch_on("client seed"), "this browser sent “next”"),
    "chain": (rewrite(f"update fairness_sealedseeds set next_seed = '{'6' * 64}' where"), "The chain is broken"),
    "next seed": (switch_on("next seed"), "did not bring the server seed that was promised"),
    "nonce": (
        rewrite("delete from casino_deal where", "update fairness_seedpair set nonce = 0 where"),
        "Nonce 0 was used again",
    ),
    "wager": (switch_on("wager"), "Nonce 1: a wager was changed"),
    "card": (switch_on("card"), "Nonce 1: a card was changed"),
    "payout": (switch_on("payout"), "Nonce 1: a payout was changed"),
}


@pytest.mark.parametrize("name", CHEATS)
def test_each_cheat_is_reported_loudly(table, name):
    cheat, alarm = CHEATS[name]
    table.play("banker")
    cheat(table)
    # A pair bet is never returned. A cent more on a returned stake would be caught at the table, by another alarm.
    table.open().play("banker_pair")
    table.rotate("next")
    expect(table.page.get_by_role("alert")).to_contain_text(alarm)
    expect(table.page.get_by_role("alert")).to_be_in_viewport()


@pytest.mark.parametrize("name", ["server seed and its commitment", "client seed at rotation", "wager"])
def test_proving_a_deal_sounds_the_alarm_too(table, name):
    table.play("banker")
    CHEATS[name][0](table)
    if name == "wager":
        table.play("banker")
    table.open_last_proof()
    table.button("Open the envelope").click()
    expect(table.page.locator("#finding")).to_contain_text(re.compile("Verified|failed"))
    expect(table.page.get_by_role("alert")).to_contain_text("caught the site out")
    assert ("failed" in table.page.locator("#finding").inner_text()) == (name != "client seed at rotation")


@pytest.mark.parametrize("cheat", ["card", "wager"])
def test_a_cheat_inside_a_batch_is_caught(table, cheat):
    table.chip("1").click()
    table.spot("tie").click()
    switch_on(cheat)(table)
    auto_bet(table, 3)
    expect(table.rotate("next").page.get_by_role("alert").get_by_role("listitem")).to_have_count(3)


def test_every_strategy_passes_when_honest_and_fails_on_one_changed_stake(table):
    strategies = [*Preset, "labouchere 2 1 1", "winners B sit_out;streak_below 3 losses add 50"]
    changed = [f"Nonce {10 * number + 9}: a wager was changed" for number in range(len(strategies))]
    switch_on("last stake")(table)
    for strategy, alarm in zip(strategies, changed, strict=True):
        table.open(f"/baccarat?banker=1&deals=10&strategy={strategy}").wait_for_socket().button("Start").click()
        expect(table.notice, strategy).to_contain_text("every deal was played")
        expect(table.page.locator("#table-alarm"), strategy).to_contain_text(alarm)
    # Each run's other nine deals were honest, and must have raised nothing.
    raised = [alarm for alarms in saved_evidence(table.rotate("next"))["alarms"].values() for alarm in alarms]
    assert [alarm[: len(start)] for alarm, start in zip(raised, changed, strict=True)] == changed


@pytest.mark.parametrize("cheat", ["late stake", "late side"])
def test_one_changed_deal_late_in_a_run_of_rules_is_an_alarm(table, cheat):
    switch_on(cheat)(table)
    table.set_up_run(120)
    table.page.get_by_role("radio", name="Custom").check()
    table.page.get_by_label("Factor or Coins").fill("1,0125")
    table.button("Start").click()
    expect(table.notice).to_contain_text("every deal was played", timeout=60_000)
    expect(table.page.locator("#table-alarm")).to_contain_text("Nonce 110: a wager was changed")
    expect(table.rotate("next").page.locator("#witness-alarms li")).to_have_count(1)


def test_what_is_wrong_before_the_reveal_is_said_at_the_table(table):
    CHEATS["client seed in play"][0](table)
    table.play("tie")
    expect(table.page.locator("#table-alarm")).to_contain_text("The client seed was swapped")


def test_a_seed_withheld_after_rotation_is_an_alarm(table):
    def withhold(route):
        seed_pairs = route.fetch().json()
        route.fulfill(
            json={
                name: seed_pair | {"server_seed": None, "followed_by": None} for name, seed_pair in seed_pairs.items()
            }
        )

    table.play("tie")
    table.page.route("**/fairness/pairs*", withhold)
    expect(table.rotate("next").page.get_by_role("alert")).to_contain_text("never revealed")


def test_an_alarm_is_saved_and_dismissed_and_the_next_cheat_still_sounds(table):
    page, alarm = table.page, table.page.locator("#witness-alarm")
    switch_on("card")(table)
    table.play("tie")
    evidence = saved_evidence(table.rotate("next"))
    (cheated,) = [seed_pair for seed_pair in evidence["notes"] if seed_pair["deals"]]
    assert "a card was changed" in evidence["alarms"][cheated["commitment"]][0]
    assert commitment(evidence["siteSaid"][cheated["commitment"]]["server_seed"]) == cheated["commitment"]
    table.button("Dismiss").click()
    expect(alarm).to_be_hidden()
    page.reload()
    expect(page.locator("[data-witness=dismissed]")).to_contain_text("0 deals verified")
    expect(alarm).to_be_hidden()
    expect(table.button("Save these notes")).to_be_visible()
    table.open().play("tie")
    expect(table.rotate("last").page.locator("#witness-alarms li")).to_have_count(1)


def test_a_false_alarm_in_notes_of_the_first_format_can_be_dismissed(table):
    """Those notes could hold a translator's version of the client seed."""
    table.play("tie")
    table.page.evaluate(
        """() => {
          const pairs = JSON.parse(localStorage["ganbate.witness"]);
          for (const pair of pairs) for (const name of ["firstNonce", "unanswered", "dismissed"]) delete pair[name];
          Object.assign(pairs.at(-1), {clientSeed: "translated", alarms: ["The client seed was swapped: once."]});
          localStorage["ganbate.witness"] = JSON.stringify(pairs);
        }"""
    )
    table.page.goto("/fairness")
    table.button("Dismiss").click()
    table.open().play("tie")
    expect(table.page.locator("#table-alarm")).to_be_hidden()
    expect(table.rotate("next").page.locator("[data-witness=dismissed]")).to_contain_text("2 deals verified")
    expect(table.page.locator("#witness-alarm")).to_be_hidden()


def tamper(table, pattern, replacement):
    """Rewrite the answers to this tab's deals on their way."""

    def rewritten(route):
        answer = route.fetch()
        route.fulfill(response=answer, body=re.sub(pattern, replacement, answer.text(), count=1))

    table.page.route("**/baccarat", lambda route: rewritten(route) if route.request.post_data else route.fallback())


@pytest.mark.parametrize(
    ("pattern", "replacement"),
    [
        (r'data-used-nonce="0"', 'data-used-nonce="0.01"'),
        (r"#card-(\d+)", lambda found: f"#card-{(int(found[1]) + 1) % 52}"),
        (r'data-into="allowance"', 'data-into="table-alarm"'),
    ],
    ids=["a fraction for a nonce", "another picture", "a fragment for the alarm"],
)
def test_an_unreadable_deal_is_not_shown_and_never_verified(table, pattern, replacement):
    tamper(table, pattern, replacement)
    table.spot("banker").click()
    table.deal_button.click()
    expect(table.page.locator("#table-alarm")).to_contain_text("malformed or at odds with itself")
    expect(table.notice).to_contain_text("cannot be trusted")
    expect(table.cards).to_have_count(0)
    expect(table.rotate("next").page.locator("#finding")).to_have_attribute("data-finding", "alarm")


def test_an_answer_cannot_reach_past_the_reader(table):
    tamper(table, "^", '<p id="table-alarm" hx-swap-oob="delete"></p>')
    table.play("banker")
    expect(table.page.locator("#table-alarm")).to_have_count(1)


def test_deals_after_skipped_nonces_are_only_checked_in_part(table):
    table.play("banker")
    rewrite("update fairness_seedpair set nonce = 7 where retired_at is null and")(table)
    table.open().play("banker")
    expect(table.page.locator("#witness-remark")).to_contain_text("6 deals were played elsewhere or skipped")
    expect(table.notice).to_contain_text("6 deals were played elsewhere or skipped")
    table.open_last_proof()
    table.button("Open the envelope").click()
    expect(table.page.locator("#finding h2")).to_have_text("Checked in part")
    table.page.goto("/fairness")
    expect(table.page.locator("[data-witness=partial]")).to_contain_text(re.compile("1 deal verified.*1 more deal"))
    expect(table.page.locator("#witness-alarm")).to_be_hidden()


def test_a_balance_that_moves_unannounced_is_told_and_its_deal_is_not_verified(table):
    table.without_socket().open().set_balance(table.balance() - 500)
    table.play("banker")
    expect(table.page.locator("#witness-remark")).to_contain_text("also moved by −5.00")
    expect(table.rotate("next").page.locator("#finding h2")).to_have_text("1 deal checked in part")


def test_two_tabs_with_no_live_connection_verify_each_others_deals_in_silence(table):
    tabs = [table.without_socket().open(), Table(table.page.context.new_page(), table.site).without_socket().open()]
    for tab in tabs:
        tab.play("tie")
        assert tab.page.locator("#witness-remark").text_content() == ""
    expect(table.rotate("next").page.locator("#finding h2")).to_have_text("2 deals verified, with no fault")


def test_a_run_stops_at_a_reply_that_the_site_never_sends(table):
    def garble(socket):
        socket.connect_to_server().on_message(lambda text: socket.send(text.replace('"dealt"', '"played"')))

    table.page.route_web_socket("**/socket*", garble)
    table.open().set_up_run(3)
    table.button("Start").click()
    expect(table.page.locator("#table-alarm")).to_contain_text("malformed or at odds with itself")
    expect(table.page.locator("#stop")).to_be_hidden()
