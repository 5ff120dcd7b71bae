import json

from tests.support.accessibility import EVERY_RULE, violations
from tests.support.expectations import expect
from tests.support.strategies import stake_block

BLOCKS = [
    stake_block("every 1 lose", "increaseByPercentage 100"),
    stake_block("every 1 win", "resetAmount 0"),
    stake_block("firstStreakOf 3 lose", "setWinChance 33.5"),
    stake_block("greaterThanOrEqualTo 250 loss", "stop 0"),
]


def choose(page, raw):
    page.get_by_label("From a file").set_input_files({"name": "a.json", "mimeType": "application/json", "buffer": raw})
    page.get_by_role("button", name="Preview the file").click()


def test_a_strategy_is_imported_and_sent_to_a_friend_who_runs_no_scripts(new_table):
    page = new_table().page
    page.goto("/strategies")
    page.get_by_role("button", name="I am 18 or over").click()
    page.wait_for_load_state()
    choose(page, b" " * 100_000)
    expect(page.locator("#file-error")).to_contain_text("too large")
    strategies = [{"label": "Double up", "blocks": BLOCKS}, {"label": "Steady", "blocks": BLOCKS[1:2]}]
    choose(page, json.dumps(strategies).encode("utf-16"))
    expect(page.get_by_text("Block 3 is left out.")).to_be_visible()
    page.get_by_label("Base bet on Stake").fill("5")
    page.get_by_role("button", name="Scale the amounts").click()
    expect(page.get_by_text("Profit below −499.99")).to_be_visible()
    page.wait_for_load_state()
    page.get_by_label("Save it without the blocks").check()
    assert violations(page, EVERY_RULE) == []
    page.get_by_role("button", name="Save those ticked").click()
    expect(page.get_by_text("Saved 2 strategies.")).to_be_visible()
    page.wait_for_load_state()
    assert violations(page, EVERY_RULE) == []
    page.get_by_role("button", name="Copy the link to Double up").click()
    page.get_by_label("From pasted text").press("ControlOrMeta+V")
    link = page.get_by_label("From pasted text").input_value()
    assert link == page.get_by_label("Link to send").first.input_value()
    page.get_by_role("button", name="Preview the text").click()
    expect(page.get_by_text("You have this one already.")).to_be_visible()

    friend = new_table(java_script_enabled=False).page
    friend.goto(link)
    friend.get_by_role("button", name="I am 18 or over").click()
    friend.get_by_role("button", name="Save to my strategies").click()
    expect(friend.locator(".rule-words li")).to_have_text(page.locator(".rule-words li").all_text_contents())
