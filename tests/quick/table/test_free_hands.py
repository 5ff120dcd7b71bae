import json
from datetime import timedelta

import pytest
from django.utils import timezone

from casino.baccarat.tables import TABLES
from casino.models import Deal
from casino.settlement.shoes import next_shoe
from fairness.seed_pairs import active_seed_pair
from ganbate.accounts.models import Wallet
from tests.support.html import attributes, text_of
from tests.support.play import assert_books_hold

CLASSIC = TABLES["classic"]
HTMX = {"HX-Request": "true"}


@pytest.fixture
def post(guest_client, guest):
    def send(key="key", path="/baccarat/classic", headers=HTMX, **fields):
        form = {"request_key": key, "server_seed_hash": active_seed_pair(guest).server_seed_hash, **fields}
        return guest_client.post(path, form, headers=headers)

    return send


def test_a_free_hand_stakes_nothing_whatever_the_spots_hold(post, guest):
    answer = post(free_hands="1", banker="50")
    deal = Deal.objects.get()
    assert (deal.wagers, deal.balance_cents) == ([], 10_000_00)
    assert "Free hand" in answer.text
    assert f"burn_card&quot;: {deal.shoe.burn_card}}}" in answer.text
    assert_books_hold(guest)


def test_several_come_as_one_step_and_a_retry_deals_none_twice(post):
    first, again = (post(free_hands="5", shoe_number="1").json() for _ in range(2))
    assert Deal.objects.count() == 5
    assert [(each["nonce"], each["shoe"]["hand"]) for each in first["unshown"]] == [(0, 1), (1, 2), (2, 3), (3, 4)]
    assert (again["unshown"], again["beads"]) == (first["unshown"], first["beads"])


def test_the_rest_of_the_shoe_stops_at_its_end_and_a_stale_tab_leaves_the_next_alone(post, guest):
    post("one tab", free_hands="200", shoe_number="1")
    last_hands = [CLASSIC.shoe.is_last_hand(deal.shoe) for deal in Deal.objects.order_by("pk")]
    assert last_hands == [False] * (len(last_hands) - 1) + [True]
    stale = post("another tab", free_hands="200", shoe_number="1")
    assert (stale.status_code, next_shoe(guest, CLASSIC)) == (409, CLASSIC.shoe.new(2))
    assert "Shoe 1 is not the one in play" in stale.text
    assert "number&quot;: 2" in stale.text
    assert_books_hold(guest)


@pytest.mark.parametrize(
    ("fields", "words"),
    [
        ({"free_hands": "0"}, "1 to 200"),
        ({"free_hands": "201"}, "1 to 200"),
        ({"free_hands": "²"}, "1 to 200"),
        ({"free_hands": "5"}, "number of their shoe"),
        ({"free_hands": "1", "path": "/baccarat"}, "1 to 9 wagers"),
        ({"free_hands": "5", "shoe_number": "1", "path": "/baccarat"}, "1 to 9 wagers"),
        ({"dragon_seven": "5"}, "has no spot"),
    ],
)
def test_a_bad_request_is_refused_with_its_cause(post, fields, words):
    assert words in post(**fields).text
    assert not Deal.objects.exists()


@pytest.mark.parametrize("hands", ["1", "5"])
def test_none_is_dealt_on_a_break_or_at_a_closed_table(post, guest, hands, monkeypatch):
    with monkeypatch.context() as closing:
        closing.setattr("casino.settlement.paying.is_closed", lambda table: True)
        assert post(free_hands=hands, shoe_number="1").status_code == 403
    Wallet.objects.filter(player=guest).update(break_until=timezone.now() + timedelta(days=1))
    assert post(free_hands=hands, shoe_number="1").status_code == 403
    assert not Deal.objects.exists()


def test_with_no_script_the_page_shows_the_shoe_and_keeps_the_last_stakes(post, guest_client, guest):
    post("staked", headers={}, banker="7", shoe_number="1")
    assert "Burn card" in text_of(guest_client.get("/baccarat/classic"))
    assert post(headers={}, free_hands="3", shoe_number="1").status_code == 302
    page = guest_client.get("/baccarat/classic")
    assert "Shoe 1 Next: hand 5" in text_of(page)
    assert f"{next_shoe(guest, CLASSIC).cards_left} cards left" in text_of(page)
    assert f'"lastStakes": {json.dumps({"banker": 700})}' in page.text
    assert len(attributes(page, "data-spot")) == 9
