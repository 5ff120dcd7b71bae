from urllib.parse import quote

import pytest

from casino.settlement.new_players import set_up_player
from casino.strategies import saved

URL = "/api/strategies"


def rules(factor=2):
    return [{"when": "every", "count": 1, "of": "losses", "then": "multiply", "factor": factor}]


def test_a_strategy_is_saved_replaced_and_played(api, guest_client):
    made = api.post(URL, {"name": "  My   way ", "rules": rules()})
    assert (made.status_code, made.json()) == (201, {"name": "My way", "rules": rules()})
    assert api.post(URL, {"name": "My way", "rules": rules(1.5)}).status_code == 200
    (kept,) = api.get(URL).json()["strategies"]
    assert kept == {"name": "My way", "rules": rules(1.5)}
    assert "My way" in guest_client.get("/baccarat/auto").text
    run = {"wagers": [{"spot": "banker", "stake_cents": 100}], "deals": 2, "strategy": kept["rules"]}
    assert len(api.post("/api/baccarat/runs", run).json()["deals"]) == 2


@pytest.mark.parametrize("name", ["plain", "1/2 & more?", "..", "倍々"])
def test_any_name_is_deleted_for_its_own_player_only(api, problem, name):
    stranger = set_up_player()
    saved.save_strategy(player=stranger, name=name, rules=rules(3))
    api.post(URL, {"name": name, "rules": rules()})
    assert api.delete(f"{URL}?name={quote(name)}").status_code == 204
    assert problem(api.delete(f"{URL}?name={quote(name)}"))[:2] == (404, "not_found")
    assert (api.get(URL).json(), list(saved.strategies_of(stranger))) == ({"strategies": []}, [name])


@pytest.mark.parametrize(
    ("body", "code"),
    [
        ({"name": " ", "rules": rules()}, "invalid_name"),
        ({"name": "x" * 33, "rules": rules()}, "invalid_name"),
        ({"name": "mine", "rules": []}, "invalid_rule"),
        ({"name": "mine", "rules": rules(0)}, "invalid_rule"),
        ({"name": "mine", "rules": "martingale"}, "invalid_field"),
    ],
)
def test_a_bad_strategy_is_not_saved(api, guest, problem, body, code):
    assert (*problem(api.post(URL, body))[:2], saved.strategies_of(guest)) == (422, code, {})


def test_one_too_many_is_refused(api, problem, monkeypatch):
    monkeypatch.setattr(saved, "MAX_SAVED_STRATEGIES", 1)
    api.post(URL, {"name": "first", "rules": rules()})
    assert problem(api.post(URL, {"name": "second", "rules": rules()}))[:2] == (422, "too_many_strategies")


def test_a_name_is_kept_as_typed_and_has_no_invisible_twin(api):
    statuses = [
        api.post(URL, {"name": name, "rules": rules()}).status_code
        for name in ("ㅋㅋㅠㅠ", "Mei", "Mei\ufe0f", "M\u034fei", "\u200bＭｅｉ", "\u3164", "\u200b")
    ]
    assert statuses == [201, 201, 200, 200, 200, 422, 422]
    assert {each["name"] for each in api.get(URL).json()["strategies"]} == {"Mei", "ㅋㅋㅠㅠ"}


def test_a_strategy_that_was_stored_with_a_blank_name_can_be_deleted_and_brought_back(guest):
    guest.strategies.create(name="\u200b", rules=rules())
    deleted = saved.delete_strategy(player=guest, name=saved.name_meant(guest, "\u200b"))
    assert saved.undo_deletion(player=guest, deleted=deleted) == guest.strategies.get().name == "\u200b"


def test_a_system_is_saved_with_its_table_and_base_bet_and_played_as_listed(api):
    system = {"selection": {"after": {"BBB": "player"}}, "staking": "paroli", "each_shoe": {"stop_profit_cents": 500}}
    wagers = [{"spot": "player", "stake_cents": 100}]
    assert api.post(URL, {"name": "Mine", "rules": system, "wagers": wagers}).status_code == 201
    (kept,) = api.get(URL).json()["strategies"]
    assert kept == {"name": "Mine", "rules": system, "table": "classic", "wagers": wagers}
    assert api.post(URL, kept).status_code == 200
    run = {"table": kept["table"], "wagers": kept["wagers"], "deals": 2, "strategy": kept["rules"]}
    assert [deal["wagers"] for deal in api.post("/api/baccarat/runs", run).json()["deals"]] == [[], []]
    assert api.post(URL, {"name": "Other", "rules": rules(), "table": "classic"}).status_code == 422
