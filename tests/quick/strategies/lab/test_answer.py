import csv
import re

import numpy as np
import pytest

from casino.strategies.lab.counting import needed
from tests.support.html import attributes, text_of

pytestmark = pytest.mark.django_db

HTMX = {"HX-Request": "true"}
COUNT = "count 0 0 0 -1 -1 -1 -1 2 2 0 at 4"


def answer(client, **fields):
    page = client.get("/lab/results", {"deals": "120", "runs": "300"} | fields, headers=HTMX)
    return page, page.context["strategies"][0]


def test_the_answer_starts_with_the_cost_in_units_and_agrees_with_its_csv(client):
    page, shown = answer(client, strategy="after BBB player | flat | each_shoe stop_profit 5000", banker="25")
    (link,) = [href for href in attributes(page, "href") if ".csv" in href]
    rows = list(csv.DictReader(client.get(link).text.splitlines()))
    ahead = sum(float(row["net_coins"]) > 0 for row in rows)
    # Player's edge is 1.2351%.
    cost = sum(float(row["wagered_coins"]) for row in rows) / 300 * 0.012351
    assert text_of(page).startswith(
        f"The answer After BBB It is expected to lose {cost / 25:.2f} units ({cost:.2f} Coins) in a run of up to 120 "
        f"deals, and {ahead / 3:.1f}% of runs ended ahead."
    )
    groups, counts = dict(shown["answer"].groups), dict(shown["answer"].counts)
    assert float(groups["In all the runs"][0].units.replace("−", "-")) == sum(float(row["net_units"]) for row in rows)
    assert {amount.label: amount.units for amount in groups["In a whole shoe"]}["Best shoe"] == "+2"
    assert counts["Longest losing streak, worst"] == str(max(int(row["longest_losing_run"]) for row in rows))
    assert "really wins" not in text_of(page)


def test_a_shoes_cost_leaves_out_the_part_of_a_shoe_that_ends_a_run(client):
    """This system bets once, in each shoe's first hand, and a run of 120 deals starts two shoes but ends one."""
    _page, shown = answer(client, strategy="always | flat | each_shoe stop_profit 1 stop_loss 1000", tie="10")
    assert shown["result"].shoe_cost_cents == pytest.approx(143.6, abs=0.1)
    assert shown["result"].expected_cost_cents == 287


@pytest.mark.parametrize("strategy", ["martingale", "every 1 losses stop"])
def test_the_shoe_in_which_a_run_stopped_is_counted(client, strategy):
    """In 90 deals each run ends one shoe. Leaving out those that went bust would show Martingale winning."""
    result = answer(client, strategy=strategy, table="classic", bankroll="300", deals="90")[1]["result"]
    assert result.stops["completed"] < 200
    assert len(result.shoe_nets_cents) == result.runs


def test_a_count_that_wins_is_told_with_its_bankroll_and_hours(client):
    text = text_of(answer(client, strategy=COUNT, dragon_seven="10", deals="170", runs="1500")[0])
    gain, bankroll, hours = re.search(r"gains about (\S+) units.*? of (\S+) units.*? (\S+) hours", text).groups()
    assert "It is expected to win" in text
    assert 0.5 < float(gain) < 0.65
    assert 650 < int(bankroll) < 1000
    assert 1800 < int(hours.replace(",", "")) < 3600


@pytest.mark.parametrize(
    ("fields", "told"),
    [
        ({"strategy": COUNT, "dragon_seven": "10", "runs": "20"}, "too few to be sure"),
        ({"strategy": COUNT, "banker": "10", "runs": "20"}, "expected to lose"),
        ({"strategy": "after BBBBBB player", "deals": "5"}, "placed no bet"),
    ],
)
def test_nothing_else_is_said_to_win(client, fields, told):
    text = text_of(answer(client, **fields)[0])
    assert (told in text, "really wins" in text) == (True, False)


def test_the_bankroll_and_the_hours_carry_the_risk_that_they_claim():
    bankroll, shoes = needed(1, 10)
    walks = np.random.default_rng(1).normal(1, 10, (2000, 5 * shoes)).cumsum(axis=1)
    assert 0.03 < (walks.min(axis=1) < -bankroll).mean() < 0.06
    assert 0.035 < (walks[:, shoes - 1] < 0).mean() < 0.065
