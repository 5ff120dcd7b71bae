import json

import pytest

from casino.strategies.recorded.findings import MAX_BYTES
from tests.support.play import everything
from tests.support.programs import ROOT

BACKTESTS = "/api/baccarat/backtests"
BODY = {"shoes": "BPB", "wagers": [{"spot": "banker", "stake_cents": 1000}], "strategies": ["flat"]}


def test_the_vectors_come_out_and_nothing_moves(api):
    vectors, before = json.loads((ROOT / "tests/vectors/systems.json").read_text())[4:6], everything()
    body = {"shoes": "\n".join(vectors[0]["shoes"]), "strategies": [vector["system"] for vector in vectors]}
    answer = api.post(BACKTESTS, BODY | body).json()
    assert (answer["shoes"], answer["hands"]) == (3, len("".join(vectors[0]["shoes"])))
    for result, vector in zip(answer["results"], vectors, strict=True):
        assert (result["shoe_nets_cents"], result["wagered_cents"]) == (
            vector["shoe_nets_cents"],
            vector["wagered_cents"],
        )
        assert result["net_cents"] == sum(vector["shoe_nets_cents"])
        assert result["bets"] == len("".join(vector["backed"]).replace("-", ""))
    assert everything() == before


def test_the_figures_of_a_short_test(api):
    answer = api.post(BACKTESTS, BODY | {"shoes": "Monday\nBPTP\nPB", "compare": True}).json()
    (result,) = answer["results"]
    assert answer["notes"][0] == "Taken as headings: “Monday” (line 1)."
    assert (result["shoe_nets_cents"], result["stopped"]) == ([-1050, -50], "completed")
    assert (result["longest_losing_run"], result["drawdown_cents"], result["bets"]) == (3, 3000, 6)
    # Six Banker bets cost 1.058% each. They do at least as well as two wins and three losses 72.7% of the time.
    assert result["fair"]["expected_cost_cents"] == 63
    assert result["fair"]["runs_as_good"] / result["fair"]["runs"] == pytest.approx(0.727, abs=0.02)


def test_a_stake_past_the_maximum_ends_the_test(api):
    body = {"shoes": "P" * 20 + "\nBB", "strategies": ["martingale"]}
    (result,) = api.post(BACKTESTS, BODY | body).json()["results"]
    assert (result["stopped"], result["hands_played"]) == ("table_maximum", 14)
    assert result["shoe_nets_cents"] == [-1000 * (2**14 - 1), 0]


def test_a_question_names_the_field_that_answers_it(api, problem):
    body = BODY | {"shoes": "Bet,Result\nB,P\nB,P"}
    status, code, detail = problem(api.post(BACKTESTS, body))
    assert (status, code) == (422, "ambiguous_shoes")
    assert "“winner_column” as one of: 1 (“Bet”: B, B); 2 (“Result”: P, P)" in detail
    assert api.post(BACKTESTS, body | {"winner_column": 2}).json()["results"][0]["net_cents"] == -2000


@pytest.mark.parametrize(
    ("change", "code"),
    [
        ({"shoes": "BPB\nBXB"}, "unreadable_shoes"),
        ({"shoes": " \n"}, "no_shoes"),
        ({"shoes": "B" * (MAX_BYTES + 1)}, "shoes_too_large"),
        ({"table": "no-commission"}, "invalid_field"),
        ({"wagers": [{"spot": "player_pair", "stake_cents": 100}]}, "unknown_spot"),
        ({"strategies": [{"selection": {"count": [1] * 10, "at": 4}, "staking": "flat"}]}, "invalid_system"),
        ({"strategies": [[{"when": "balance_below", "amount_cents": 5, "then": "stop"}]]}, "invalid_system"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_refusals(api, problem, change, code):
    assert problem(api.post(BACKTESTS, BODY | change))[:2] == (422, code)


def test_it_shares_the_simulations_rate_limit(api, settings):
    settings.RATE_LIMITS = True
    simulation = {"wagers": BODY["wagers"], "strategies": ["flat"], "deals": 1, "runs": 1, "bankroll_cents": 1000}
    left = int(api.post("/api/baccarat/simulations", simulation)["RateLimit-Remaining"])
    assert int(api.post(BACKTESTS, BODY)["RateLimit-Remaining"]) == left - 1
