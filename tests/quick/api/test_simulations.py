import json
import re

import pytest

from casino.strategies.lab.simulations import kept_results
from tests.support.play import everything
from tests.support.programs import ROOT

SIMULATIONS = "/api/baccarat/simulations"
BODY = {
    "wagers": [{"spot": "banker", "stake_cents": 1000}],
    "deals": 50,
    "strategies": ["martingale", {"preset": "labouchere", "line": [2, 1]}],
    "bankroll_cents": 20_000,
    "runs": 300,
}


def test_the_api_gives_the_labs_figures_and_moves_nothing(api, client):
    before = everything()
    answer = api.post(SIMULATIONS, BODY | {"seed": 7}).json()
    assert everything() == before
    kept_results.clear()
    query = "banker=10&deals=50&bankroll=200&runs=300&seed=7&rebate=on&strategy=martingale&strategy=labouchere+2+1"
    shown = [each["result"] for each in client.get(f"/lab/results?{query}").context["strategies"]]
    for given, result in zip(answer["results"], shown, strict=True):
        assert (given["stopped"], sum(given["stopped"].values())) == (result.stops, answer["runs"])
        for name in ("mean_net_cents", "mean_wagered_cents", "expected_cost_cents", "runs_ahead"):
            assert given[name] == getattr(result, name)


def test_an_answer_names_the_seed_that_repeats_it(api):
    first, second = (api.post(SIMULATIONS, BODY).json() for _ in range(2))
    assert first != second
    assert api.post(SIMULATIONS, BODY | {"seed": first["seed"]}).json() == first


def test_the_rebate_lowers_the_cost(api):
    on, off = (api.post(SIMULATIONS, BODY | {"rebate": rebate}).json()["results"][0] for rebate in (True, False))
    assert 0 < on["expected_cost_cents"] < off["expected_cost_cents"] / 4


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"runs": 10_000, "deals": 1001}, "1 to 9,990 runs"),
        ({"strategies": ["flat"] * 5}, "strategies"),
        ({"strategies": [{"preset": "labouchere", "line": []}]}, "line"),
        ({"strategies": [{"preset": "flat"}]}, "labouchere"),
        ({"strategies": [[{"when": "winners", "pattern": "X", "then": "stop"}]]}, "Rule 1"),
        ({"strategies": [{"preset": "labouchere", "line": "1 2"}]}, "strategies[0].line"),
        ({"bankroll_cents": 2999}, "Bankroll: it is less than the first stake, 30.00"),
        ({"stop_loss_cents": 2999}, "Stop on loss: it is less than the first stake, 30.00"),
        ({"stop_loss_cents": 999}, "Stop on loss: it is less than the base bet"),
        ({"bankroll_cents": -1}, "bankroll_cents"),
    ],
)
def test_a_bad_simulation_is_named(api, problem, change, cause):
    status, _, detail = problem(api.post(SIMULATIONS, BODY | change))
    assert (status, cause in detail) == (422, True), detail


def test_the_manuals_example_runs(api):
    example = re.search(r"```json\n(.*?)```", (ROOT / "docs/api.md").read_text(), re.DOTALL)[1]
    assert len(api.post(SIMULATIONS, json.loads(example)).json()["results"]) == 3
