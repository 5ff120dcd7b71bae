"""The OpenAPI document describes everything, and its examples work."""

import json
from urllib.parse import urlencode

import pytest

from casino.api.routes import api as site_api
from tests.quick.api.conftest import Api
from tests.support.play import set_balance
from tests.upgrade.released import FIXTURES

DOCUMENT = json.loads(json.dumps(site_api.get_openapi_schema(path_prefix="/api/")))
OPERATIONS = {
    f"{method.upper()} {path}": operation
    for path, operations in DOCUMENT["paths"].items()
    for method, operation in operations.items()
}
A_DEAL = ["POST /api/baccarat/deals"]
A_ROUND = ["POST /api/rooms", *(f"POST /api/rooms/{{code}}/{move}" for move in ("seat", "wagers", "share"))]
A_TOURNAMENT = [*A_ROUND[:2], "POST /api/rooms/{code}/tournament"]
# These examples act on something, which other routes' examples make first.
FIRST = {
    "GET /api/bets/{deal_id}": A_DEAL,
    "POST /api/bets/{deal_id}/public": [*A_DEAL, "POST /api/seeds/rotate"],
    "DELETE /api/bets/{deal_id}/public": A_DEAL,
    "GET /api/room-bets/{deal_id}": [*A_ROUND, "GET /api/room-bets"],
    "DELETE /api/strategies": ["POST /api/strategies"],
    "GET /api/rooms/{code}": A_ROUND[:1],
    "POST /api/rooms/{code}/seat": A_ROUND[:1],
    "POST /api/rooms/{code}/joining": A_ROUND[:1],
    "DELETE /api/rooms/{code}/joining": A_ROUND[:1],
    "DELETE /api/rooms/{code}/seat": A_ROUND[:2],
    "POST /api/rooms/{code}/wagers": A_ROUND[:2],
    "POST /api/rooms/{code}/share": A_ROUND[:3],
    "GET /api/rooms/{code}/rounds/{number}": A_ROUND,
    "POST /api/rooms/{code}/tournament": A_ROUND[:2],
    "DELETE /api/rooms/{code}/tournament": A_TOURNAMENT,
    "POST /api/rooms/{code}/tournament/pause": A_TOURNAMENT,
    "DELETE /api/rooms/{code}/tournament/pause": A_TOURNAMENT,
    "GET /api/rooms/{code}/tournaments/{number}": A_TOURNAMENT,
}


def example_body(operation):
    if "requestBody" not in operation:
        return ""
    name = operation["requestBody"]["content"]["application/json"]["schema"]["$ref"].split("/")[-1]
    (body,) = DOCUMENT["components"]["schemas"][name]["examples"]
    return json.dumps(body)


def example_query(operation):
    """Fill the query in as /api/docs does: with each parameter's example, or else its default."""
    in_query = [each for each in operation["parameters"] if each["in"] == "query"]
    values = {each["name"]: each.get("example", each["schema"].get("default")) for each in in_query}
    return urlencode({name: value for name, value in values.items() if value not in (None, "")})


def execute(client, route, made, method=None):
    """Send a route's example, and note in `made` what later paths need."""
    operation, (own_method, path) = OPERATIONS[route], route.split()
    url = f"{path.format(**made)}?{example_query(operation)}"
    answer = client.generic(method or own_method, url, example_body(operation), "application/json")
    assert (answer.status_code < 300, str(answer.status_code) in operation["responses"]) == (True, True), answer.text
    if not answer.streaming and answer.content:
        body = answer.json()
        if "code" in body:
            made["code"] = body["code"]
        elif "id" in (newest := (body.get("deals") or [body])[0]):
            made["deal_id"] = newest["id"]
    return answer


def prepared_for(client, route):
    made = {"number": 1 if "tournaments" in route else 0}
    for earlier in FIRST.get(route, []):
        execute(client, earlier, made)
    return made


@pytest.fixture
def fresh(public):
    token = execute(public, "POST /api/guests", {}).json()["token"]
    return Api(headers={"Authorization": f"Bearer {token}"})


@pytest.mark.parametrize("route", OPERATIONS)
def test_each_example_works_for_a_fresh_guest(fresh, django_user_model, route):
    if route == "POST /api/coins/refill":
        set_balance(django_user_model.objects.get(), 0)
    assert execute(fresh, route, prepared_for(fresh, route)).status_code < 300


@pytest.mark.parametrize("route", [route for route in OPERATIONS if route.startswith("GET")])
def test_head_answers_as_get_does(fresh, route):
    made = prepared_for(fresh, route)
    head, get = execute(fresh, route, made, "HEAD"), execute(fresh, route, made)
    assert (head.status_code, dict(head.headers)) == (get.status_code, dict(get.headers))
    assert head.getvalue() == b""


def test_head_needs_a_token_too_and_makes_no_post(public, api):
    assert (public.head("/api/me").status_code, api.head("/api/coins/refill").status_code) == (401, 405)


def undescribed(node, place=""):
    if isinstance(node, dict):
        for kind in ("properties", "headers"):
            yield from (f"{place}.{name}" for name, each in node.get(kind, {}).items() if not each.get("description"))
        yield from (f"{place}?{each['name']}" for each in node.get("parameters", []) if not each.get("description"))
    for name, inner in node.items() if isinstance(node, dict) else enumerate(node) if isinstance(node, list) else ():
        yield from undescribed(inner, f"{place}/{name}")


def test_every_field_parameter_and_header_has_a_description():
    assert list(undescribed({"a": [{"properties": {"b": {}}, "parameters": [{"name": "c"}]}]})) == ["/a/0.b", "/a/0?c"]
    assert list(undescribed(DOCUMENT)) == []


@pytest.mark.parametrize("route", OPERATIONS)
def test_every_route_has_a_plain_summary_and_a_description(route):
    first, *rest = OPERATIONS[route]["summary"].split()
    # Ninja's own summary is the function's name in title case.
    assert (first.istitle(), bool(rest) and rest[0].islower()) == (True, True)
    assert OPERATIONS[route]["description"].endswith(".")


def test_rate_limited_routes_describe_their_headers():
    answers = OPERATIONS["POST /api/baccarat/deals"]["responses"]
    rate = {"RateLimit-Limit", "RateLimit-Remaining", "RateLimit-Reset"}
    assert set(answers["201"]["headers"]) == {*rate, "Idempotent-Replayed"}
    assert set(answers["429"]["headers"]) == {*rate, "Retry-After"}


def test_replays_and_challenges_are_described_where_they_can_come():
    def having(header):
        return {
            (route, status)
            for route, operation in OPERATIONS.items()
            for status, answer in operation["responses"].items()
            if header in answer.get("headers", {})
        }

    assert having("Idempotent-Replayed") == {("POST /api/baccarat/deals", "201"), ("POST /api/baccarat/runs", "201")}
    assert having("WWW-Authenticate") == {(route, "401") for route, each in OPERATIONS.items() if each.get("security")}


def test_released_routes_keep_their_operation_ids():
    released = json.loads((FIXTURES / "openapi.json").read_text())["paths"]
    ids = {f"{verb.upper()} {path}": each["operationId"] for path in released for verb, each in released[path].items()}
    assert {route: OPERATIONS[route]["operationId"] for route in ids} == ids
