import asyncio

import pytest
from django.conf import settings
from django.test import Client
from django.urls import is_valid_path, reverse

from casino.baccarat.tables import TABLES
from casino.settlement.new_players import set_up_player
from ganbate.accounts.tokens import create_token
from ganbate.server import turns


def environ(method, path, **headers):
    return {"REQUEST_METHOD": method, "PATH_INFO": path, "REMOTE_ADDR": "192.0.2.1", **headers}


@pytest.mark.parametrize(
    ("method", "path", "lane"),
    [
        ("POST", "/baccarat", "writes"),
        ("POST", "/baccarat/eight-deck", "writes"),
        ("POST", "/api/baccarat/deals", "writes"),
        ("POST", "/api/baccarat/runs", "runs"),
        ("POST", "/baccarat/auto/dry-run", "simulations"),
        ("POST", "/api/baccarat/backtests", "simulations"),
        ("POST", "/lab/shoes", "simulations"),
        ("POST", "/strategies", "imports"),
        ("POST", "/account/sign-in", "passwords"),
        ("POST", "/api/seeds/rotate", "writes"),
        ("GET", "/baccarat", "pages"),
        ("HEAD", "/healthz", "look-ups"),
    ],
)
def test_each_kind_of_request_has_its_lane(method, path, lane):
    assert is_valid_path(path)
    assert turns.lane_for(environ(method, path)) is turns.LANES[lane]


def test_only_single_deals_are_safe_to_redo():
    deals = {"/api/baccarat/deals", *map(reverse, TABLES)}
    others = {"/baccarat/confirm-age", "/api/seeds/rotate", "/rooms"}
    assert {path for path in deals | others if turns.is_safe_to_redo(environ("POST", path))} == deals


@pytest.mark.django_db(transaction=True)
def test_a_player_has_one_turn_however_they_come(monkeypatch):
    async def in_this_thread(whose, job):
        return await asyncio.to_thread(lambda: (job(), turns.connection.close())[0])

    def whose(path, **headers):
        return asyncio.run(turns.whose_turn(environ("GET", path, **headers), turns.LANES["pages"]))

    monkeypatch.setattr(turns.LANES["look-ups"], "run", in_this_thread)
    player, browser = set_up_player(), Client()
    browser.force_login(player)
    cookie = f"{settings.SESSION_COOKIE_NAME}={browser.session.session_key}"
    tokens = [create_token(player=player, label="") for _ in range(2)]
    assert {whose("/api/me", HTTP_AUTHORIZATION=f"Bearer {token}") for token in tokens} == {player.pk}
    assert {whose("/bets", HTTP_COOKIE=f"other={other}; {cookie}") for other in (1, 2)} == {player.pk}
    assert whose("/api/me", HTTP_AUTHORIZATION="Bearer made-up") == "192.0.2.1"
    assert whose("/bets", HTTP_COOKIE=f"{settings.SESSION_COOKIE_NAME}=made-up\x00\xff") == "192.0.2.1"
