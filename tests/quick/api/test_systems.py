import pytest

BANKER = [{"spot": "banker", "stake_cents": 100}]
SIMULATION = {"table": "classic", "wagers": BANKER, "deals": 90, "bankroll_cents": 10**6, "runs": 200, "seed": 1}


def test_a_run_takes_a_system_and_a_retry_must_be_the_same_system(api):
    system = {"selection": {"cycle": "BBP"}, "staking": {"preset": "ladder", "steps": [2], "on": "loss"}}
    body, key = {"wagers": BANKER, "deals": 12, "strategy": system}, {"Idempotency-Key": "once"}
    run, decided = api.post("/api/baccarat/runs", body, headers=key).json(), 0
    for deal in run["deals"]:
        assert [wager["spot"] for wager in deal["wagers"]] == [["banker", "banker", "player"][decided % 3]]
        decided += deal["winner"] != "tie"
    assert run["wagered_cents"] == 2400
    assert api.post("/api/baccarat/runs", body, headers=key).json() == run
    other = body | {"strategy": system | {"each_shoe": {}}}
    assert api.post("/api/baccarat/runs", other, headers=key).json()["code"] == "request_key_reused"


@pytest.mark.parametrize("path", ["runs", "simulations"])
@pytest.mark.parametrize(
    ("strategy", "told"),
    [
        ({"selection": "zigzag", "staking": "flat"}, "Selection: it is one of"),
        ({"selection": "chop"}, "“staking” is missing"),
        ({"preset": "ladder", "steps": [], "on": "win"}, "“steps” is 1 to 20 whole numbers"),
        ({"selection": {"count": [1] * 10, "at": 1}, "staking": "flat"}, "A count needs a shoe table"),
    ],
)
def test_the_api_names_what_is_wrong_with_a_system(api, guest, path, strategy, told):
    more = {"strategy": strategy} if path == "runs" else {"strategies": ["flat", strategy], "bankroll_cents": 1000}
    answer = api.post(f"/api/baccarat/{path}", {"wagers": BANKER, "deals": 5, **more})
    assert (answer.status_code, answer.json()["code"]) == (422, "invalid_system")
    assert told in answer.json()["detail"]
    assert not guest.deals.exists()


def test_the_api_simulates_systems_on_the_same_shoes(api):
    strategies = ["flat", {"selection": {"cycle": "B"}, "staking": {"preset": "ladder", "steps": [1], "on": "win"}}]
    strategies.append({"selection": {"after": {"BBB": "player"}}, "staking": "flat", "each_shoe": {}})
    answer = api.post("/api/baccarat/simulations", SIMULATION | {"strategies": strategies})
    flat, also_flat, choosy = answer.json()["results"]
    assert flat == also_flat
    assert (flat["mean_bets"], flat["expected_cost_cents"]) == (90, 95)
    assert 8 < choosy["mean_bets"] < 14
