import html
import json

import pytest

from casino.baccarat.tables import TABLES
from fairness import vault
from fairness.seed_pairs import active_seed_pair
from tests.support.html import attributes
from tests.support.play import deal

pytestmark = pytest.mark.django_db

PAGE = "/bets/shoes/classic/1"


@pytest.fixture
def form(client, guest):
    client.force_login(guest)
    for _hand in range(2):
        deal(guest, table=TABLES["classic"], banker=100)
    return {"client_seed": "mine", "next_server_seed_hash": active_seed_pair(guest).next_server_seed_hash}


def test_a_shoe_claims_its_hands_only_once_they_are_revealed(client, guest, form):
    seed, sealed = vault.read_seeds(guest).active, client.get(PAGE)
    assert (attributes(sealed, "data-claim"), seed in sealed.text) == ([], False)
    claim = json.loads(html.unescape(attributes(client.post(f"{PAGE}/prove", form, follow=True), "data-claim")[0]))
    assert [(hand["shoe"]["hand"], hand["server_seed"]) for hand in claim["hands"]] == [(1, seed), (2, seed)]


def test_a_stale_page_does_not_rotate_a_later_seed_pair(client, guest, form):
    client.post(f"{PAGE}/prove", form)
    deal(guest, table=TABLES["classic"], banker=100)
    page = client.post(f"{PAGE}/prove", form, follow=True)
    assert (guest.seed_pairs.count(), "still sealed" in page.text) == (2, True)


def test_a_bad_client_seed_is_refused_and_kept(client, guest, form):
    page = client.post(f"{PAGE}/prove", form | {"client_seed": "x" * 65})
    assert (page.status_code, "x" * 65 in page.text, guest.seed_pairs.count()) == (422, True, 1)
