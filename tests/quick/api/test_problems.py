import pytest

from ganbate.accounts.models import Player
from tests.support.play import everything

DEALS = "/api/baccarat/deals"
ROTATE = "/api/seeds/rotate"


def staking(stake):
    return f'{{"wagers": [{{"spot": "player", "stake_cents": {stake}}}]}}'


def on(*spots):
    return {"wagers": [{"spot": spot, "stake_cents": 0} for spot in spots]}


@pytest.mark.parametrize(
    ("url", "body", "code", "cause"),
    [
        *[(DEALS, staking(stake), "invalid_field", "stake_cents") for stake in ("true", "1.5", "1.0", '"100"', "null")],
        (DEALS, staking(-1), "invalid_field", "greater than or equal to 0"),
        (DEALS, staking(10_000_001), "invalid_field", "10000000"),
        (DEALS, staking(1_000_001), "insufficient_coins", "Too few Coins"),
        (DEALS, staking("9" * 9000), "number_too_large", "too large"),
        (DEALS, staking("1e999"), "number_too_large", "1e999"),
        (DEALS, staking("NaN"), "invalid_json", "NaN"),
        (DEALS, staking('1, "stake_cents": 2'), "invalid_json", "given twice"),
        (DEALS, staking('1, "odds": 2'), "unknown_field", "wagers[0].odds"),
        (DEALS, staking("[" * 20 + "]" * 20), "nested_too_deeply", "nested"),
        (DEALS, "[" * 60_000, "nested_too_deeply", "nested"),
        (DEALS, on("player", "banker"), "player_and_banker", "not both"),
        (DEALS, on("tie", "tie"), "repeated_spot", "Tie"),
        (DEALS, on("dragon"), "invalid_field", "spot"),
        (DEALS, on(), "invalid_field", "at least 1"),
        (DEALS, on(*["tie"] * 10), "invalid_field", "at most 9"),
        (DEALS, on("tie") | {"table": "six-deck"}, "unknown_table", "six-deck"),
        (DEALS, on("tie") | {"tabel": "eight-deck"}, "unknown_field", "tabel"),
        (DEALS, on("tie") | {"server_seed_hash": ""}, "invalid_commitment", "64 hex"),
        (DEALS, "", "invalid_field", "missing"),
        (DEALS, "{", "invalid_json", "line 1"),
        (DEALS, "[]", "invalid_json", "object"),
        (ROTATE, r'{"client_seed": "a\u0000"}', "invalid_text", "NUL"),
        (ROTATE, r'{"client_seed": "\ud800"}', "invalid_text", "surrogate"),
        (ROTATE, r'{"\udfff": 1}', "invalid_text", "surrogate"),
        (ROTATE, b'{"client_seed": "\xff"}', "invalid_text", "UTF-8"),
        (ROTATE, {"client_seed": "x" * 65}, "invalid_client_seed", "65"),
        (ROTATE, {"client_seed": 5}, "invalid_field", "string"),
        ("/api/guests", {"adult": False}, "adults_only", "18"),
        ("/api/guests", {"adult": 1}, "invalid_field", "adult"),
        ("/api/guests", {}, "invalid_field", "adult"),
    ],
    ids=lambda value: ascii(value)[-24:],
)
def test_a_bad_body_is_named_and_changes_nothing(api, problem, url, body, code, cause):
    before = everything()
    status, found_code, detail = problem(api.post(url, body))
    assert (status, found_code) == (422, code)
    assert cause in detail
    assert everything() == before


@pytest.mark.parametrize(
    ("url", "cause"),
    [
        ("/api/bets?limit=201", "200"),
        (f"/api/bets?limit={'9' * 5000}", "limit"),
        ("/api/bets?cursor=x", "cursor"),
        ("/api/odds?tabel=eight-deck", "tabel"),
        ("/api/odds?table=eight-deck&table=single-deck", "more than once"),
        ("/api/odds?table=%00", "NUL"),
        ("/api/verify?server_seed=a&client_seed=b", "nonce"),
        (f"/api/verify?server_seed=a&client_seed=b&nonce={2**53}", "too large"),
    ],
    ids=lambda value: value[:40],
)
def test_a_bad_query_is_named(api, problem, url, cause):
    status, _, detail = problem(api.get(url))
    assert status == 422
    assert cause in detail


@pytest.mark.parametrize("key", ["", "x" * 256, "é"])
def test_a_bad_key_is_named(api, problem, key):
    assert problem(api.post(DEALS, on("tie"), headers={"Idempotency-Key": key}))[:2] == (422, "invalid_request_key")


@pytest.mark.parametrize("headers", [{}, {"Authorization": "Bearer wrong"}, {"Authorization": "Basic abc"}])
def test_a_token_is_needed(public, problem, headers):
    answer = public.get("/api/me", headers=headers)
    assert (*problem(answer)[:2], answer["WWW-Authenticate"]) == (401, "unauthenticated", "Bearer")


def test_neither_a_cookie_nor_an_inactive_players_token_counts(api, guest_client):
    assert guest_client.get("/api/me").status_code == 401
    Player.objects.update(is_active=False)
    assert api.get("/api/me").status_code == 401


def test_wrong_routes_methods_and_sizes_are_problems_too(api, problem):
    assert problem(api.get("/api/nothing"))[:2] == (404, "not_found")
    assert problem(api.get(DEALS)) == (405, "method_not_allowed", "This address takes POST only.")
    assert problem(api.post(DEALS, " " * 70_000))[:2] == (413, "body_too_large")


def test_a_body_is_json_whatever_its_label_and_with_a_bom(api):
    body = '\ufeff{"client_seed": "100%ff"}'
    answer = api.post(ROTATE, body, content_type="application/x-www-form-urlencoded")
    assert answer.json()["seed_pair"]["client_seed"] == "100%ff"
