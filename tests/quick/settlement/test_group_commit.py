"""Several players' deals in one SQLite transaction."""

from functools import partial

import pytest
from django.db import connection, transaction
from django.test import Client

from casino.models import DailyTotal, Deal
from casino.settlement.batch import Batch
from casino.settlement.new_players import set_up_player
from ganbate.accounts.tokens import create_token
from ganbate.server.group_commit import commit_together
from ganbate.web import rate_limits
from ganbate.web.rate_limits import COUNTED
from tests.support.play import assert_books_hold

pytestmark = pytest.mark.django_db(transaction=True)


@pytest.fixture
def players():
    return [set_up_player() for _ in range(3)]


def request_of(player, stake_cents=100):
    headers = {"Authorization": f"Bearer {create_token(player=player, label='')}"}

    counted = {COUNTED: {}}

    def request():
        body = {"wagers": [{"spot": "banker", "stake_cents": stake_cents}]}
        client = Client(raise_request_exception=False, **counted)
        answer = client.post("/api/baccarat/deals", body, "application/json", headers=headers)
        return {"status": answer.status_code, "left": answer.get("RateLimit-Remaining")}, answer.json()

    return request


def statuses_after(requests, players):
    """Each deal that is stored must be one that was answered, and the other way round."""
    replies = commit_together(requests)
    told = {body["id"] for start, body in replies if start["status"] == 201}
    assert told == {str(deal.public_id) for deal in Deal.objects.all()}
    for player in players:
        assert_books_hold(player)
    return [start["status"] for start, _ in replies]


def test_a_group_commits_once_and_a_refusal_touches_nobody_else(players, monkeypatch):
    requests = list(map(request_of, players, (100, 99_999_00, 100)))
    commits, commit = [], connection.commit
    monkeypatch.setattr(connection, "commit", lambda: commits.append(commit()))
    assert (statuses_after(requests, players), len(commits)) == ([201, 422, 201], 1)


def fail_late():
    raise RuntimeError


def lose_the_transaction():
    """SQLite does this by itself when the disk is full."""
    connection.connection.rollback()
    connection.cursor().execute("SELECT * FROM nowhere")


def break_a_deferred_constraint():
    DailyTotal.objects.create(player_id=10**9, day="2030-01-01", table="any")


@pytest.mark.parametrize("fault", [fail_late, lose_the_transaction, break_a_deferred_constraint])
def test_one_players_failure_undoes_no_other_deal_and_doubles_none(players, monkeypatch, fault):
    write = Batch.write

    def write_and_fail(batch):
        write(batch)
        if batch.deals[0].player_id == players[1].pk:
            fault()

    monkeypatch.setattr(Batch, "write", write_and_fail)
    first, failed, last = statuses_after(list(map(request_of, players)), players)
    assert (first, failed >= 500, last) == (201, True, 201)


@pytest.mark.usefixtures("restart_rate_limits")
def test_a_redone_group_counts_each_deal_once_and_logs_the_failure_once(players, monkeypatch, caplog):
    write = Batch.write
    monkeypatch.setattr(
        Batch, "write", lambda batch: fail_late() if batch.deals[0].player_id == players[1].pk else write(batch)
    )
    replies = commit_together(list(map(request_of, players)))
    assert [start["left"] for start, _ in replies] == [str(rate_limits.DEALS.most - 1)] * 3
    assert sum(bool(record.exc_info) for record in caplog.records) == 1


def test_nobody_hears_of_a_deal_before_the_group_commits(players):
    heard = []

    def announced(request):
        reply = request()
        transaction.on_commit(lambda: heard.append(Deal.objects.count()))
        return reply

    commit_together([partial(announced, request_of(player)) for player in players])
    assert heard == [3, 3, 3]
