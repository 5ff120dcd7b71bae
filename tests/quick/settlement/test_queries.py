"""What a deal costs in statements, from the request to its answer."""

import pytest
from django.db import connection
from django.test import Client
from django.test.utils import CaptureQueriesContext

from fairness.seed_pairs import active_seed_pair
from ganbate.accounts.models import Player
from ganbate.accounts.tokens import create_token
from tests.support.play import deal

ON_POSTGRESQL = connection.vendor == "postgresql"
WAGERS = [{"spot": spot, "stake_cents": 100} for spot in ("banker", "tie", "player_pair", "either_pair")]


def statements_of(request):
    with CaptureQueriesContext(connection) as queries:
        assert request().status_code in (200, 201)
    return len([query for query in queries if "SAVEPOINT" not in query["sql"]])


@pytest.mark.parametrize(
    ("path", "plan", "statements"),
    [("deals", {}, 3 if ON_POSTGRESQL else 17), ("runs", {"deals": 1000}, 12 if ON_POSTGRESQL else 52)],
)
def test_through_the_api(guest, client, path, plan, statements):
    deal(guest)
    headers = {"Authorization": f"Bearer {create_token(player=guest, label='')}", "Idempotency-Key": "key"}
    body = {"wagers": [{**wager, "stake_cents": 1} for wager in WAGERS], **plan}
    assert (
        statements_of(lambda: client.post(f"/api/baccarat/{path}", body, "application/json", headers=headers))
        == statements
    )


def test_at_the_table(db):
    browser = Client()
    browser.post("/baccarat/confirm-age")
    guest = Player.objects.get()
    deal(guest)
    form = {
        "banker": "1",
        "tie": "1",
        "request_key": "key",
        "server_seed_hash": active_seed_pair(guest).server_seed_hash,
    }
    assert statements_of(lambda: browser.post("/baccarat", form, headers={"HX-Request": "true"})) == (
        4 if ON_POSTGRESQL else 18
    )
