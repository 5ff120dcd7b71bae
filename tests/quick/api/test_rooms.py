import secrets

from casino.models import Member
from fairness.stream import commitment
from tests.support.rooms import fall_silent, room_of, run_out_the_clock

SHARE, NEXT_HASH = "b" * 64, "c" * 64
BANKER = [{"spot": "banker", "stake_cents": 1000}]


def seated_room(api):
    made = api.post("/api/rooms", {"table": "eight-deck", "betting_seconds": 15})
    assert (made.status_code, made.json()["my_seat"], made.json()["round"]["state"]) == (201, None, "waiting")
    url = f"/api/rooms/{made.json()['code']}"
    assert api.post(f"{url}/seat", {"name": "Mei", "share_hash": commitment(SHARE)}).json()["my_seat"] == 1
    return url


def test_a_program_plays_a_round_that_the_released_listings_leave_out(api):
    url = seated_room(api)
    betting = api.post(f"{url}/wagers", {"round": 0, "wagers": BANKER, "ready": True}).json()["round"]
    assert betting["roster"] == [{"seat": 1, "share_hash": commitment(SHARE), "share": None}]
    assert [betting[name] for name in ("state", "server_seed", "winner")] == ["betting", None, None]
    assert (
        api.post(f"{url}/share", {"round": 0, "share": SHARE, "next_share_hash": NEXT_HASH}).json()["round"]["number"]
        == 1
    )
    dealt = api.get(f"{url}/rounds/0").json()
    assert (commitment(dealt["server_seed"]), dealt["client_seed"]) == (betting["server_seed_hash"], commitment(SHARE))
    seeds = f"server_seed={dealt['server_seed']}&client_seed={dealt['client_seed']}&nonce=0&table=eight-deck"
    assert api.get(f"/api/verify?{seeds}").json()["player"] == dealt["player"]
    (listed,) = api.get("/api/room-bets").json()["deals"]
    assert (listed["wagers"], listed["roster"]) == (dealt["bets"][0]["wagers"], dealt["roster"])
    assert api.get("/api/me").json()["balance_cents"] == listed["balance_cents"]
    assert (betting["card_names"], len(dealt["card_names"]["player"])) == (None, len(dealt["player"]["cards"]))
    assert listed["card_names"] == dealt["card_names"]
    assert api.get(f"/api/room-bets/{listed['id']}").json() == listed
    elsewhere = api.get(f"/api/bets/{listed['id']}").json()
    assert (elsewhere["status"], f"/api/room-bets/{listed['id']}" in elsewhere["detail"]) == (404, True)
    assert api.post(f"/api/bets/{listed['id']}/public").json()["code"] == "room_deal"
    found = [api.get("/api/room-bets", {"spot": spot, "since": "2020-01-01"}).json() for spot in ("banker", "tie")]
    assert [page["deals"] for page in found] == [[listed], []]
    assert api.get("/api/bets").json()["deals"] == api.get("/api/bets?spot=banker").json()["deals"] == []
    assert b'"type": "deal"' not in b"".join(api.get("/api/export").streaming_content)
    late = api.post(f"{url}/wagers", {"round": 0, "wagers": BANKER})
    assert (late.status_code, late.json()["code"]) == (409, "round_over")


def test_bad_requests_name_their_cause(api):
    url = seated_room(api)
    both = [*BANKER, {"spot": "player", "stake_cents": 1}]
    answers = {
        "invalid_clock": api.post("/api/rooms", {"betting_seconds": 20}),
        "player_and_banker": api.post(f"{url}/wagers", {"round": 0, "wagers": both}),
        "invalid_commitment": api.post(f"{url}/seat", {"name": "Mei", "share_hash": "abc"}),
    }
    assert [(answer.status_code, answer.json()["code"]) for answer in answers.values()] == [
        (422, code) for code in answers
    ]
    for missing in ("/api/rooms/nothing", f"{url}/rounds/1", f"{url}/rounds/{10**30}"):
        assert api.get(missing).json()["code"] == "not_found"


def test_any_request_brings_a_seat_back(api):
    url = seated_room(api)
    for path in ("", "/rounds/0"):
        fall_silent(Member.objects.get().player)
        before = Member.objects.get().heard_at
        api.get(url + path)
        assert Member.objects.get().heard_at > before
    assert api.get(url).json()["seats"] == [{"seat": 1, "name": "Mei", "net_cents": 0, "away": False}]


def test_a_program_that_sends_its_share_first_and_bets_afterwards_plays_on_after_being_left_out(api):
    room, ana = room_of("Ana")
    url = f"/api/rooms/{room.code}"
    api.post(f"{url}/seat", {"name": "Mei", "share_hash": commitment(SHARE)})
    ana.bet(tie=100)
    ana.send_share()
    run_out_the_clock(room)
    seen = api.get(url).json()
    assert (seen["my_unseating"], seen["my_share_hash"], seen["my_seat"]) == ("left_out", None, None)
    assert seen["seats"][1] == {"seat": 2, "name": "Mei", "net_cents": 0, "away": True}
    assert api.post(f"{url}/wagers", {"round": 1, "wagers": BANKER}).json()["code"] == "not_seated"
    api.post(f"{url}/seat", {"name": "Mei", "share_hash": commitment(share := secrets.token_hex(32))})
    ana.bet(tie=100, ready=True)
    ana.send_share()
    assert api.get(url).json()["round"]["state"] == "betting"
    api.post(f"{url}/share", {"round": 1, "share": share, "next_share_hash": NEXT_HASH})
    assert api.post(f"{url}/wagers", {"round": 1, "wagers": BANKER, "ready": True}).json()["round"]["number"] == 2
    assert [deal["stake_cents"] for deal in api.get("/api/room-bets").json()["deals"]] == [1000]


def test_leaving_can_be_repeated(api):
    url = seated_room(api)
    assert [api.delete(f"{url}/seat").json()["seats"] for _ in range(2)] == [[], []]
