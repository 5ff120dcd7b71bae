import json
import re

import pytest

from tests.support.play import assert_books_hold, everything
from tests.support.programs import ROOT

RUNS = "/api/baccarat/runs"
RUN = {"wagers": [{"spot": "player", "stake_cents": 100}], "deals": 20}
STOP = {"when": "every", "count": 1, "of": "wins", "then": "stop"}


def test_a_run_and_its_replay(api, guest):
    asked, key = RUN | {"strategy": "1-3-2-6", "table": "eight-deck"}, {"Idempotency-Key": "once"}
    first, again = (api.post(RUNS, asked, headers=key) for _ in range(2))
    assert (first.status_code, first.json()["stopped"], again.content) == (201, "completed", first.content)
    assert api.get("/api/bets").json()["deals"] == first.json()["deals"][::-1]
    assert_books_hold(guest)


def test_a_rule_list(api):
    rules = [{"when": "every", "count": 1, "of": "deals", "then": "multiply", "factor": 1.1}, STOP]
    answer = api.post(RUNS, RUN | {"deals": 60, "strategy": rules}).json()
    decided = [row["stake_cents"] for row in answer["deals"] if row["winner"] != "tie"]
    assert (answer["stopped"], answer["deals"][-1]["winner"]) == ("rule", "player")
    assert decided == [100 * 11**step // 10**step for step in range(len(decided))]


def test_a_stop_on_loss_below_the_stake_places_nothing(api):
    answer = api.post(RUNS, RUN | {"stop_loss_cents": 99}).json()
    assert (answer["deals"], answer["stopped"], answer["wagered_cents"]) == ([], "stop_loss", 0)


def test_a_run_takes_its_own_line_and_answers_with_its_totals(api):
    answer = api.post(RUNS, RUN | {"deals": 12, "strategy": {"preset": "labouchere", "line": [2, 5]}}).json()
    stakes = [row["stake_cents"] for row in answer["deals"]]
    nets = [0, *(row["balance_cents"] - 10_000_00 for row in answer["deals"])]
    assert (stakes[0], answer["wagered_cents"], answer["peak_stake_cents"]) == (700, sum(stakes), max(stakes))
    deepest = max(earlier - later for place, earlier in enumerate(nets) for later in nets[place:])
    assert (answer["net_cents"], answer["drawdown_cents"]) == (nets[-1], deepest)


def test_a_first_stake_above_the_balance_is_an_error_though_the_base_bet_is_not(api, problem):
    body = {"wagers": [{"spot": "banker", "stake_cents": 3000_00}], "deals": 1, "strategy": "labouchere"}
    assert "the stake is 12,000.00" in problem(api.post(RUNS, body))[2]


def test_the_manuals_example_runs_and_every_reason_is_in_it(api):
    manual = (ROOT / "docs/auto-bet.md").read_text()
    system, run, _file = map(json.loads, re.findall(r"```json\n(.*?)```", manual, re.DOTALL))
    assert [api.post(RUNS, body).status_code for body in (run, run | {"strategy": system})] == [201, 201]
    schemas = api.get("/api/openapi.json").json()["components"]["schemas"]
    for name in ("Stop", "Preset", "Condition", "Action"):
        assert [word for word in schemas[name]["enum"] if f"`{word}`" not in manual] == []


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"deals": 1001}, "1000"),
        ({"deals": True}, "deals"),
        ({"strategy": "unheard-of"}, "martingale"),
        ({"strategy": []}, "1 to 20"),
        ({"strategy": [STOP | {"count": "1"}]}, "count"),
        ({"strategy": [STOP | {"colour": 1}]}, "colour"),
        ({"strategy": [STOP | {"then": "multiply", "factor": True}]}, "factor"),
        ({"strategy": [STOP, STOP | {"then": "set"}]}, "Rule 2"),
        ({"stop_loss_cents": -1}, "stop_loss_cents"),
        ({"wagers": [{"spot": "player", "stake_cents": 0}, {"spot": "banker", "stake_cents": 1}]}, "not both"),
    ],
)
def test_a_bad_run_is_named_and_changes_nothing(api, problem, change, cause):
    before = everything()
    status, _, detail = problem(api.post(RUNS, RUN | change))
    assert (status, everything()) == (422, before)
    assert cause in detail
