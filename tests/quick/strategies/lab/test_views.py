from urllib.parse import parse_qs, urlencode, urlsplit

import pytest
from django.http import QueryDict

from casino.strategies.lab import simulations, views
from casino.strategies.lab.setup_form import read_setup
from casino.strategies.saved import save_strategy
from tests.support.html import attributes, text_of
from tests.support.play import everything

pytestmark = pytest.mark.django_db

HTMX = {"HX-Request": "true"}
RULES = "streak 2 losses multiply 1.5;winners BB back_player"
SETUP = {"banker": "10", "deals": "50", "bankroll": "200", "runs": "400", "seed": "7", "rebate": "off"}


def results(client, **fields):
    simulations.kept_results.clear()
    answer = client.get("/lab/results", SETUP | fields, headers=HTMX)
    assert answer.status_code == 200, answer.text
    return answer


def query_of(url):
    return parse_qs(urlsplit(url).query)


def test_a_visitor_gets_figures_with_no_seed_read_and_nothing_stored(client, monkeypatch):
    monkeypatch.delattr("fairness.vault.read_seeds")
    before = everything()
    assert client.get("/lab").status_code == 200
    text = text_of(results(client, strategy="flat", tie="10", banker="", deals="5", stop_loss="100"))
    for fact in (
        "Loses 7.87 Coins in an average run",
        "15.75% of the 50.00",
        "Going bust",
        "stop on loss Flat 0.00% ± 0.96",
    ):
        assert fact in text
    assert everything() == before


def test_the_address_becomes_the_whole_setup(client):
    typed = {"banker": " 1K ", "tie": "", "deals": "1,000", "strategy": ["labouchere", "", RULES], "line": "2, 4"}
    page = client.get("/lab", typed | {"seed": ""}, follow=True)
    ((url, _),) = page.redirect_chain
    query = query_of(url)
    assert len(query.pop("seed")[0]) == 8
    assert query == {
        "table": ["single-deck"],
        "banker": ["1000"],
        "deals": ["1000"],
        "bankroll": ["10000"],
        "rebate": ["off"],
        "strategy": ["labouchere 2 4", RULES],
    }
    assert {"2 4", RULES} <= set(attributes(page, "value"))


def test_a_link_gives_the_same_figures_and_new_cards_give_others(client, stranger):
    assert results(client).text == results(stranger).text
    assert text_of(results(client)) != text_of(results(client, seed="8"))
    assert query_of(client.get("/lab", SETUP | {"shuffle": ""}).url)["seed"] != ["7"]


def test_every_strategy_plays_the_same_cards(client):
    doubling = "every 1 losses multiply 2;every 1 wins reset"
    first, other, same = results(client, strategy=["martingale", "flat", doubling]).context["strategies"]
    assert first["result"].snapshots == same["result"].snapshots != other["result"].snapshots
    assert first["bankroll_chart"].y is other["bankroll_chart"].y
    assert sum(runs for *_, runs in first["spread_rows"]) == 400
    assert [deals for deals, _ in first["bankroll_rows"]] == list(range(5, 51, 5))


def test_small_stakes_cost_the_same_share_under_every_system(client):
    answer = results(client, banker="1", deals="20", runs="1000", strategy=["flat", "martingale"])
    flat, martingale = answer.context["strategies"]
    assert flat["cost_fraction"] == martingale["cost_fraction"]


def test_two_unnamed_rule_lists_of_one_length_are_told_apart(client):
    lists = ["every 1 losses multiply 2", "every 1 wins multiply 2"]
    text = text_of(client.get("/lab", SETUP | {"strategy": lists}, follow=True))
    assert "rule (1)" in text
    assert "rule (2)" in text


@pytest.mark.parametrize("fields", [{"deals": "1", "runs": "1"}, {"strategy": "labouchere 20", "runs": "3"}])
def test_the_smallest_simulations_are_drawn(client, fields):
    page = results(client, **fields)
    assert page.text.count("<path") >= 9
    assert not any("nan" in path or "inf" in path for path in attributes(page, "d"))


def test_play_this_carries_the_plan_to_its_table(client):
    page = results(client, strategy=RULES, table="eight-deck", stop_profit="12.5")
    (url,) = [href for href in attributes(page, "href") if href.startswith("/baccarat/eight-deck?")]
    assert query_of(url) == {"banker": ["10"], "deals": ["50"], "stop_profit": ["12.50"], "strategy": [RULES]}


def test_without_scripts_the_results_are_a_whole_page(client):
    (url,) = [href for href in attributes(client.get("/lab", SETUP, follow=True), "href") if "/lab/results" in href]
    assert "Strategy lab" in (text := text_of(client.get(url)))
    assert "The bankroll over time" in text


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"runs": "10001"}, "1 to 10,000 runs"),
        ({"runs": "5001", "deals": "1000", "strategy": ["flat"] * 4}, "1 to 5,000 runs"),
        ({"strategy": ["flat"] * 5}, "1 to 4 strategies"),
        ({"strategy": ["<b>", "flat"]}, "Strategy 1: “<b>” is neither"),
        ({"banker": ["1", "2"]}, "Banker has more than one wager"),
        ({"strategy": ["flat", "<b>"]}, "Strategy 2: “<b>” is neither"),
        ({"strategy": "labouchere", "line": "1 0"}, "Strategy 1"),
        ({"bankroll": "5"}, "Bankroll: it is from the base bet"),
        ({"strategy": ["flat", "labouchere 20 1"]}, "Strategy 2: Bankroll: it is less than the first stake, 210.00"),
        ({"strategy": "labouchere 2 2", "stop_loss": "39"}, "Stop on loss: it is less than the first stake, 40.00"),
        ({"strategy": "labouchere 999", "banker": "10000", "bankroll": "100000000"}, "the table’s maximum"),
        ({"player": "1"}, "not both"),
        ({"banker": "0.50"}, "The base bet is at least 1.00 Coin"),
        ({"table": "craps"}, "Table: pick one"),
        ({"rebate": "maybe"}, "Edge Rebate: pick one"),
        ({"seed": "x" * 65}, "at most 64"),
    ],
)
def test_a_bad_setup_is_named_before_any_work_and_keeps_what_was_typed(client, monkeypatch, change, cause):
    monkeypatch.delattr(views, "setup_steps")
    for path in ("/lab/results", "/lab"):
        page = client.get(path, SETUP | change)
        assert (page.status_code, cause in text_of(page)) == (422, True), text_of(page)
    assert change.get("deals", "50") in attributes(page, "value")


def test_progress_is_told_until_a_simulation_is_dropped(client):
    simulations.kept_results.clear()
    steps, told = simulations.setup_steps(read_setup(QueryDict(urlencode(SETUP)))), []
    for deals in (25, 50):
        for _ in range(deals):
            next(steps)
        told += attributes(client.get("/lab/progress", SETUP), "value")
    steps.close()
    assert (told, client.get("/lab/progress", SETUP).status_code) == (["25", "75"], 204)


def test_the_panel_leads_to_the_lab_with_its_plan(guest_client):
    form = {
        "table": "eight-deck",
        "player": "5",
        "deals": "30",
        "mode": "preset",
        "preset": "paroli",
        "stop_loss": "50",
    }
    url = guest_client.post("/lab/open", form, headers=HTMX)["HX-Redirect"]
    assert guest_client.get(url).status_code == 200
    wanted = {"table": ["eight-deck"], "player": ["5"], "stop_loss": ["50"], "strategy": ["paroli", "flat"]}
    assert wanted.items() <= query_of(url).items()


def test_saved_strategies_are_on_offer_to_their_owner(guest, guest_client, stranger):
    save_strategy(player=guest, name="<i>Mine", rules=[{"when": "every", "count": 1, "of": "wins", "then": "reset"}])
    assert ["<i>Mine" in text_of(each.get("/lab")) for each in (guest_client, stranger)] == [True, False]


def test_results_carry_a_saved_strategys_name_for_its_owner_alone(guest, guest_client, stranger):
    save_strategy(player=guest, name="Mine", rules=[{"when": "every", "count": 1, "of": "wins", "then": "reset"}])
    query = SETUP | {"strategy": "every 1 wins reset"}
    pages = [each.get("/lab/results", query, headers=HTMX) for each in (guest_client, stranger)]
    assert [page.context["strategies"][0]["name"] for page in pages] == ["Mine", "1 rule"]
