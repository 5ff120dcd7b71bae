import ast
from datetime import timedelta

import pytest
from django.db import OperationalError
from django.test import Client
from django.utils import timezone

from casino.models import Room
from casino.settlement.batch import Batch
from casino.settlement.new_players import set_up_player
from ganbate import metrics
from ganbate.accounts.tokens import create_token
from ganbate.server.group_commit import commit_together
from tests.quick.settlement.test_group_commit import request_of
from tests.support.api_player import stakes
from tests.support.metrics import HEADERS, TOKEN, figures_in
from tests.support.play import deal
from tests.support.programs import ROOT

pytestmark = pytest.mark.django_db(transaction=True)


@pytest.fixture(autouse=True)
def counting(settings):
    settings.METRICS_TOKEN = TOKEN
    metrics.meters.cache_clear()


def figures():
    return figures_in(Client().get("/metrics", headers={**HEADERS, "Host": "10.1.2.3:8000"}))


def refusals():
    return {name.partition("{")[2][:-1]: count for name, count in figures().items() if name.startswith("refusals")}


def test_without_a_token_there_is_no_page_and_nothing_is_counted(settings, guest):
    settings.METRICS_TOKEN = ""
    metrics.meters.cache_clear()
    deal(guest)
    for headers in ({}, {"Authorization": "Bearer "}):
        assert Client().get("/metrics", headers=headers).status_code == 404
    assert metrics.meters.cache_info().currsize == 0


@pytest.mark.parametrize("sent", ["", "Bearer", "Bearer wrong", "Bearer é", f"Basic {TOKEN}"])
def test_a_wrong_token_is_refused(client, sent):
    answer = client.get("/metrics", headers={"Authorization": sent})
    assert (answer.status_code, answer["WWW-Authenticate"], "ganbate_" in answer.text) == (401, "Bearer", False)


def test_deals_are_counted_and_timed_but_not_their_replays(client, guest):
    deal(guest, key="same")
    deal(guest, key="same")
    headers = {"Authorization": f"Bearer {create_token(player=guest, label='')}"}
    run = {**stakes(tie=1), "deals": 5, "table": "eight-deck"}
    client.post("/api/baccarat/runs", run, "application/json", headers=headers)
    found = figures()
    assert (found["deals_total{table=single-deck}"], found["deals_total{table=eight-deck}"]) == (1, 5)
    assert found["deal_seconds_count"] == 1
    assert found["lock_wait_seconds_count{lock=wallet}"] >= 3
    assert not any(guest.username in name or str(guest.public_id) in name for name in found)


def test_each_refusal_is_counted_once_by_its_code(guest_client):
    guest_client.post("/coins/top-up")
    guest_client.post("/coins/top-up", headers={"HX-Request": "true"})
    guest_client.post("/baccarat", {"tie": "1", "request_key": "key", "server_seed_hash": "0" * 64})
    guest_client.post("/account/sign-up", {"username": "Ana"})
    guest_client.get("/api/me")
    for url in ("/one", "/another", "/api/third"):
        guest_client.get(url)
    assert refusals() == {
        "code=top_up_not_needed,via=page": 2,
        "code=stale_commitment,via=page": 1,
        "code=invalid_form,via=page": 1,
        "code=unauthenticated,via=api": 1,
        "code=not_found,via=page": 2,
        "code=not_found,via=api": 1,
    }


def test_a_group_that_is_undone_and_run_again_counts_once(monkeypatch):
    players, write = [set_up_player() for _ in range(3)], Batch.write

    def write_and_fail(batch):
        write(batch)
        if batch.deals[0].player_id == players[2].pk:
            raise RuntimeError

    monkeypatch.setattr(Batch, "write", write_and_fail)
    replies = commit_together(list(map(request_of, players, (100, 99_999_00, 100))))
    assert [start["status"] for start, _ in replies] == [201, 422, 500]
    assert (figures()["deals_total{table=single-deck}"], figures()["deal_seconds_count"]) == (1, 1)
    assert refusals() == {f"code={replies[1][1]['code']},via=api": 1, "code=server_error,via=api": 1}


def test_rooms_are_counted_and_left_out_while_the_database_is_down(monkeypatch):
    def fail(**_):
        raise OperationalError

    earlier = timezone.now() - timedelta(minutes=6)
    for code, more in enumerate([{}, {}, {"active_at": earlier}, {"closed_at": earlier}]):
        Room.objects.create(code=code, table="single-deck", betting_seconds=15, **more)
    assert (figures()["rooms{state=active}"], figures()["rooms{state=idle}"]) == (2, 1)
    monkeypatch.setattr(Room.objects, "filter", fail)
    assert {"rooms{state=idle}", "sockets{kind=room}"} & set(figures()) == {"sockets{kind=room}"}


def test_no_refusals_code_is_put_together_from_parts():
    """A code is a label, so one that held a player's text would make series without bound."""
    refusing = ("RefusalError", "ForbiddenError", "ConflictError", "BusyError")
    paths = [path for package in ("ganbate", "casino", "fairness") for path in (ROOT / package).rglob("*.py")]
    calls = [node for path in paths for node in ast.walk(ast.parse(path.read_text())) if isinstance(node, ast.Call)]
    codes = [call.args[0] for call in calls if ast.unparse(call.func) in refusing]
    assert codes
    passed_on = {"code", "self.code", "refusal.code", "str(first.code)"}
    assert {ast.unparse(code) for code in codes if not isinstance(code, ast.Constant | ast.IfExp)} <= passed_on
