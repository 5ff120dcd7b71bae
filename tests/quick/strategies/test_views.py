from urllib.parse import urlencode

import pytest
from django.http import QueryDict

from casino.strategies import saved
from casino.strategies.forms import read_plan, read_rule_records, rule_row
from tests.support.html import attributes, text_of
from tests.support.play import everything

HTMX = {"HX-Request": "true"}
PLAN = {"table": "single-deck", "tie": "10", "deals": "5"}


def rows(*rules):
    names = ("when", "count", "of", "amount", "then", "value")
    return {f"rule_{name}": [rule[index] for rule in rules] for index, name in enumerate(names)}


def form(fields):
    return QueryDict(urlencode(fields, doseq=True))


RULES = rows(
    ("streak", " 3 ", "losses", "unused", "multiply", "1,5×"), ("profit_below", "", "", "−1 000", "add", "-2.5")
)
RECORDS = [
    {"when": "streak", "count": 3, "of": "losses", "then": "multiply", "factor": 1.5},
    {"when": "profit_below", "amount_cents": -100_000, "then": "add", "stake_cents": -250},
]


def test_rules_are_read_as_typed_and_shown_so_that_they_read_back():
    assert read_rule_records(form(RULES)) == RECORDS
    shown = [rule_row(record) for record in RECORDS]
    again = rows(*[[row.get(name, "") for name in ("when", "count", "of", "amount", "then", "value")] for row in shown])
    assert read_rule_records(form(again)) == RECORDS


def test_simple_mode_raises_by_a_percentage_or_resets():
    plan = read_plan(form(PLAN | {"mode": "simple", "on_loss": "raise", "loss_percent": "12,5 %", "deals": "10,000"}))
    on_win, on_loss = plan.strategy
    assert (on_win.of, on_win.then, on_loss.of, on_loss.factor_units) == ("wins", "reset", "losses", 11_250)
    assert plan.deals == 10_000


def test_a_dry_run_moves_nothing_and_reads_no_seed(guest_client, monkeypatch):
    before = everything()
    monkeypatch.delattr("fairness.vault.read_seeds")
    answer = guest_client.post("/baccarat/auto/dry-run", PLAN | {"stop_loss": "1000"}, headers=HTMX)
    for fact in ("Loses 7.45 Coins", "wagers 50.00 in all, over 5 deals", "stop on loss 0.0%", "too few Coins"):
        assert fact in text_of(answer)
    assert "<rect" in answer.text
    assert everything() == before


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"deals": "10001"}, "Deals: a run has 1 to 10,000"),
        ({"deals": "2.5"}, "not a whole number"),
        ({"stop_loss": "1.000"}, "Stop on loss: “1.000” can be read two ways"),
        ({"stop_profit": "0"}, "Leave the field blank"),
        ({"stop_loss": "9"}, "less than the base bet"),
        ({"stop_loss": "39", "preset": "labouchere"}, "less than the first stake, 40.00"),
        ({"tie": ""}, "at least 1.00"),
        ({"preset": "unheard-of"}, "on offer"),
        ({"mode": "simple", "on_win": "raise"}, "On a win: a number is missing"),
        ({"mode": "custom"}, "1 to 20 rules"),
        ({"mode": "custom", **rows(("every", "1", "wins", "", "multiply", "9" * 30))}, "Rule 1: the factor"),
    ],
)
def test_a_bad_plan_is_named(guest_client, change, cause):
    answer = guest_client.post("/baccarat/auto/dry-run", PLAN | change, headers=HTMX)
    assert answer.status_code == 422
    assert cause in answer.text


def test_a_link_fills_the_form_in_with_rules_that_read_back(guest_client):
    text = "winners PBB sit_out;streak_above 2 losses multiply 1.5;profit_below -250 stop"
    link = {"player": "2.5", "tie": "1", "deals": "70", "stop_loss": "1000", "strategy": text}
    answer = guest_client.get("/baccarat/auto", link, headers=HTMX)
    assert attributes(answer, "data-stakes") == ['{"player": 250, "tie": 100}']
    assert {"70", "1000", "PBB", "1.5", "−2.50"} <= set(attributes(answer, "value"))
    assert answer.text.count('class="rule"') == 4, "Three rules, and the one that Add a rule copies."


def test_a_link_of_only_a_strategy_gets_the_usual_base_bet(guest_client):
    answer = guest_client.get("/baccarat/auto", {"strategy": "labouchere 2 5"}, headers=HTMX)
    assert attributes(answer, "data-stakes") == ['{"banker": 1000}']
    assert "2 5" in attributes(answer, "value")


@pytest.mark.parametrize(
    ("link", "cause"),
    [
        ({"strategy": ""}, "neither a preset nor"),
        ({"strategy": "labouchere 0"}, "“line” is 1 to 20 whole numbers"),
        ({"strategy": "flat", "deals": "0"}, "Deals: a run has"),
        ({"strategy": "flat", "banker": "1", "player": "1"}, "not both"),
        ({"strategy": "every 1 wins switch", "tie": "1"}, "changes sides"),
    ],
)
def test_a_bad_link_is_named(guest_client, link, cause):
    answer = guest_client.get("/baccarat/auto", link, headers=HTMX)
    assert (answer.status_code, cause in answer.text) == (422, True)


def test_strategies_are_saved_by_name_for_their_owner(guest_client, stranger, guest, monkeypatch):
    def post(client, fields):
        return client.post("/baccarat/auto/strategies", fields, headers=HTMX)

    name = '"<b>Mine'
    post(guest_client, rows(("every", "1", "wins", "", "stop", "")) | {"name": name})
    assert "in place of" in post(guest_client, RULES | {"name": f" {name} ", "replace": name}).text
    assert guest.strategies.get().rules == RECORDS
    assert attributes(guest_client.get("/baccarat/auto"), "value").count(name) == 2
    assert 'value="−1,000"' in post(guest_client, {"load": name}).text
    missing = post(stranger, {"load": name}).text
    assert "is no longer saved" in missing
    assert "rule_when" not in missing
    post(stranger, {"delete": name})
    monkeypatch.setattr(saved, "MAX_SAVED_STRATEGIES", 1)
    assert "Delete one first" in post(guest_client, RULES | {"name": "Another"}).text
    post(guest_client, {"delete": name})
    assert not guest.strategies.exists()


def test_undoing_a_deletion_overwrites_nothing_and_takes_no_forgery(guest_client, guest):
    def post(**fields):
        return guest_client.post("/baccarat/auto/strategies", fields, headers=HTMX)

    post(**RULES, name="Mine")
    (deleted,) = attributes(post(delete="Mine"), "value")
    assert [post(undo=each).status_code for each in (deleted, deleted, deleted + "x")] == [200, 200, 422]
    assert guest.strategies.get().rules == RECORDS
    post(**rows(("every", "1", "wins", "", "stop", "")), name="Mine", replace="Mine")
    assert (post(undo=deleted).status_code, len(guest.strategies.get().rules)) == (409, 1)


def test_a_used_name_is_asked_about_and_replacing_can_be_undone(guest_client, guest):
    def post(**fields):
        return guest_client.post("/baccarat/auto/strategies", fields, headers=HTMX)

    other = rows(("every", "1", "wins", "", "stop", ""))
    assert all("Saved “Mine”." in text_of(post(**RULES, name="Mine")) for _ in range(2))
    for answer in ({}, {"replace": "Another"}):
        assert "Replace them, or choose another name." in text_of(post(**other, name="Mine", **answer))
    assert guest.strategies.get().rules == RECORDS
    undo = attributes(post(**other, name="Mine", replace="Mine"), "value")[-1]
    assert len(guest.strategies.get().rules) == 1
    assert [post(undo=undo).status_code for _ in range(2)] == [200, 200]
    assert guest.strategies.get().rules == RECORDS


def test_a_dry_run_calls_saved_rules_by_their_name(guest_client, guest):
    def dry_run():
        return guest_client.post("/baccarat/auto/dry-run", PLAN | RULES | {"mode": "custom"}, headers=HTMX).text

    assert "2 rules" in dry_run()
    saved.save_strategy(player=guest, name="<b>Mine", rules=RECORDS)
    assert "&lt;b&gt;Mine" in dry_run()
