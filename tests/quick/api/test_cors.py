import pytest

ELSEWHERE = {"Origin": "https://elsewhere.example"}
PREFLIGHT = ELSEWHERE | {"Access-Control-Request-Method": "GET"}


def cors_headers(answer):
    return {name.lower(): value for name, value in answer.items() if name.lower().startswith("access-control-")}


@pytest.mark.parametrize(
    ("url", "status"),
    [
        ("/api/odds", 200),
        ("/api/odds/", 301),
        ("/api/odds?table=none", 422),
        ("/api/odds?table=%00", 422),
        ("/api/verify?server_seed=a&client_seed=b&nonce=0", 200),
        ("/api/verify", 422),
        ("/api/openapi.json", 200),
    ],
)
def test_any_origin_reads_a_public_route_without_credentials(public, url, status):
    answer, asked = public.get(url, headers=ELSEWHERE), public.options(url, headers=PREFLIGHT)
    assert (answer.status_code, cors_headers(answer)) == (status, {"access-control-allow-origin": "*"})
    allowed = cors_headers(asked)
    assert (asked.status_code, allowed["access-control-allow-origin"]) == (200, "*")
    assert allowed["access-control-allow-methods"] == "GET, HEAD"
    assert "access-control-allow-credentials" not in allowed
    assert "authorization" not in allowed["access-control-allow-headers"]


def test_no_other_route_is_open_to_other_origins(api):
    paths = set(api.get("/api/openapi.json").json()["paths"]) - {"/api/odds", "/api/verify"}
    for path in {*paths, "/api/docs", "/verify"}:
        answers = (api.get(path, headers=ELSEWHERE), api.options(path, headers=PREFLIGHT))
        assert list(map(cors_headers, answers)) == [{}, {}], path
