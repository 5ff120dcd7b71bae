import re
import socket
from dataclasses import replace
from types import SimpleNamespace

import pytest
from django.test import Client
from redis import Redis as RedisClient

from casino.baccarat.tables.single_deck import TABLE as SINGLE_DECK
from casino.settlement.new_players import set_up_player
from casino.table.socket_messages import TableHandler
from fairness.seed_pairs import active_seed_pair
from ganbate.accounts.tokens import create_token
from ganbate.refusals import BusyError
from ganbate.web import rate_limits
from tests.support.daemons import Redis
from tests.support.play import everything
from tests.support.programs import ROOT

WAGERS = [{"spot": "tie", "stake_cents": 100}]


@pytest.fixture(autouse=True)
def clock(settings, monkeypatch, restart_rate_limits):
    """Two of everything are allowed, on a clock that the test moves."""
    settings.MAIL_IS_SET_UP = True
    now = [1000.0]
    monkeypatch.setattr(rate_limits, "time", SimpleNamespace(monotonic=lambda: now[0]))
    return now


def allow_two(monkeypatch, name):
    monkeypatch.setattr(rate_limits, name, replace(getattr(rate_limits, name), most=2))


class Asker:
    def __init__(self, address):
        self.player, self.address, self.asked = set_up_player(), address, 0
        self.browser = Client(REMOTE_ADDR=address)
        self.browser.force_login(self.player)
        self.bearer = {"Authorization": f"Bearer {create_token(player=self.player, label='')}"}

    def api(self, path, **body):
        return Client(REMOTE_ADDR=self.address).post(f"/api/{path}", body, "application/json", headers=self.bearer)

    def post(self, path, **form):
        return self.browser.post(path, form)

    def anew(self, path, **form):
        return Client(REMOTE_ADDR=self.address).post(path, form)

    def unique(self):
        self.asked += 1
        return f"{self.player.pk}-{self.asked}"

    def deal(self):
        form = {
            "tie": "1",
            "request_key": self.unique(),
            "server_seed_hash": active_seed_pair(self.player).server_seed_hash,
        }
        return self.browser.post("/baccarat", form, headers={"HX-Request": "true"})

    def rotate(self):
        promised = active_seed_pair(self.player).next_server_seed_hash
        return self.post("/fairness", client_seed="mine", next_server_seed_hash=promised)


def rate_left(answer):
    return tuple(int(answer[f"RateLimit-{part}"]) for part in ("Limit", "Remaining", "Reset"))


WAYS_IN = [
    ("GUESTS", lambda asker: asker.api("guests", adult=True)),
    ("GUESTS", lambda asker: asker.anew("/baccarat/confirm-age")),
    ("SIGN_UPS", lambda asker: asker.anew("/account/sign-up", username=asker.unique(), password="a long phrase")),
    ("ACCOUNT_FORMS", lambda asker: asker.anew("/account/sign-in", username=asker.unique(), password="wrong")),
    ("ACCOUNT_FORMS", lambda asker: asker.anew("/admin/login/", username=asker.unique(), password="wrong")),
    ("RESET_MAILS", lambda asker: asker.anew("/account/reset", email="ana@ganbate.example")),
    ("DEALS", lambda asker: asker.api("baccarat/deals", wagers=WAGERS)),
    ("DEALS", Asker.deal),
    ("RUNS", lambda asker: asker.api("baccarat/runs", wagers=WAGERS, deals=2)),
    ("ROTATIONS", lambda asker: asker.api("seeds/rotate", client_seed="mine")),
    ("ROTATIONS", Asker.rotate),
    ("DRY_RUNS", lambda asker: asker.post("/baccarat/auto/dry-run", table="single-deck", tie="1", deals="1")),
    ("IMPORTS", lambda asker: asker.post("/strategies", text="every 1 wins reset")),
    ("EXPORTS", lambda asker: Client().get("/api/export", headers=asker.bearer)),
    ("EXPORTS", lambda asker: asker.browser.get("/bets/export?format=csv")),
    ("EXPORTS", lambda asker: asker.browser.get("/account/data")),
]


@pytest.mark.parametrize(("name", "ask"), WAYS_IN)
def test_one_too_many_is_told_how_long_to_wait_and_changes_nothing(db, monkeypatch, clock, name, ask):
    allow_two(monkeypatch, name)
    asker, neighbour, rate = Asker("192.0.2.1"), Asker("192.0.2.2"), getattr(rate_limits, name)
    allowed = ask(asker).status_code
    clock[0] += 20.5
    assert ask(asker).status_code == allowed != 429
    before = everything()
    refused = ask(asker)
    assert (refused.status_code, int(refused["Retry-After"]), everything()) == (429, rate.minutes * 60 - 20, before)
    assert f"Too many {rate.things}: the limit is 2 " in refused.text
    assert ask(neighbour).status_code == allowed
    clock[0] += int(refused["Retry-After"])
    assert ask(asker).status_code == allowed


@pytest.mark.parametrize(("name", "ask"), WAYS_IN)
def test_each_answer_tells_the_rate_left(db, monkeypatch, clock, name, ask):
    allow_two(monkeypatch, name)
    asker, seconds = Asker("192.0.2.1"), getattr(rate_limits, name).minutes * 60
    assert rate_left(ask(asker)) == (2, 1, seconds)
    clock[0] += 20.5
    assert [rate_left(ask(asker)) for _ in range(2)] == [(2, 0, seconds - 20)] * 2
    assert "RateLimit-Limit" not in Client().get("/api/me", headers=asker.bearer)


def test_a_refusal_that_was_counted_tells_the_rate_left(db):
    refused = Asker("192.0.2.1").api("baccarat/deals", wagers=WAGERS * 2)
    assert (refused.status_code, rate_left(refused)) == (422, (1200, 1199, 60))


def test_redis_gives_the_rate_left_in_one_round_trip(db, settings, monkeypatch):
    asker, sent = Asker("192.0.2.1"), []
    with Redis() as redis:
        settings.REDIS_URL = redis.url
        asker.api("baccarat/deals", wagers=WAGERS)
        send = RedisClient.execute_command
        monkeypatch.setattr(RedisClient, "execute_command", lambda *call: sent.append(call[1]) or send(*call))
        most, left, seconds = rate_left(asker.api("baccarat/deals", wagers=WAGERS))
    assert (most, left, 1 <= seconds <= 60, sent) == (1200, 1198, True, ["EVALSHA"])


def test_runs_on_a_page_count_with_those_of_the_api(db, monkeypatch):
    allow_two(monkeypatch, "RUNS")
    asker = Asker("192.0.2.1")
    handler = TableHandler(
        asker.player, SINGLE_DECK, {name: cookie.value for name, cookie in asker.browser.cookies.items()}
    )
    form = f"tie=1&deals=5&server_seed_hash={active_seed_pair(asker.player).server_seed_hash}"
    assert [asker.api("baccarat/runs", wagers=WAGERS, deals=1).status_code for _ in range(2)] == [201, 201]
    assert handler.answer({"type": "start", "form": form, "instant": True})["code"] == "rate_limited"


@pytest.mark.parametrize(
    ("addresses", "last"),
    [
        (["2001:db8::1", "2001:db8::2", "2001:db8::ffff:3"], 429),
        (["2001:db8::1", "2001:db8::2", "2001:db8:0:1::1"], 201),
        (["192.0.2.1", "::ffff:192.0.2.1", "192.0.2.1"], 429),
        (["::ffff:192.0.2.1", "::ffff:192.0.2.2", "::ffff:192.0.2.3"], 201),
    ],
)
def test_what_counts_as_one_address(db, monkeypatch, addresses, last):
    allow_two(monkeypatch, "GUESTS")
    assert [Asker(address).api("guests", adult=True).status_code for address in addresses] == [201, 201, last]


def test_they_can_be_turned_off(db, monkeypatch, settings):
    allow_two(monkeypatch, "DEALS")
    settings.RATE_LIMITS, asker = False, Asker("192.0.2.1")
    assert {asker.deal().status_code for _ in range(4)} == {200}
    assert "RateLimit-Limit" not in asker.deal()


def test_only_the_newest_counts_are_kept(monkeypatch):
    monkeypatch.setattr(rate_limits, "MAX_LOCAL_COUNTS", 10)
    once = rate_limits.RateLimit("tries", 1, 1)
    for player in range(100):
        once.count_player(player)
    with pytest.raises(BusyError):
        once.count_player(90)
    once.count_player(89)


def test_processes_count_together_in_redis_and_alone_while_it_is_down(settings, clock, restart_rate_limits):
    once = rate_limits.RateLimit("tries", 1, 1)
    with Redis() as redis:
        settings.REDIS_URL = redis.url
        once.count_player(1)
        restart_rate_limits()  # As in another process.
        with pytest.raises(BusyError, match=r"Try again in \d\d seconds"):
            once.count_player(1)

        redis.stop()
        once.count_player(1)
        with pytest.raises(BusyError):
            once.count_player(1)

        redis.start()
        clock[0] += rate_limits.REDIS_REST_SECONDS
        once.count_player(1)  # The new Redis is empty, though this process's own count is full.


def test_a_silent_redis_is_tried_once_and_then_left_alone(settings):
    with socket.create_server(("127.0.0.1", 0)) as silent:
        settings.REDIS_URL = f"redis://127.0.0.1:{silent.getsockname()[1]}"
        for _ in range(3):
            rate_limits.DEALS.count_player(1)
        silent.setblocking(False)
        silent.accept()[0].close()
        with pytest.raises(BlockingIOError):
            silent.accept()


def test_the_manual_states_every_rate():
    stated = re.findall(r"(?m)^\| ([\w -]+) \| ([\d,]+) (?:a|in (\d+)) minute", (ROOT / "docs/limits.md").read_text())
    assert {
        rate_limits.RateLimit(things.lower(), int(most.replace(",", "")), int(span or 1))
        for things, most, span in stated
    } == {rate for rate in vars(rate_limits).values() if isinstance(rate, rate_limits.RateLimit)}
