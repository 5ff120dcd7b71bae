import json
import re

import pytest
from django.test import Client

from casino.baccarat.tables import DEFAULT_TABLE
from casino.baccarat.tables.eight_deck import TABLE as EIGHT_DECK
from casino.models import Deal
from casino.strategies.plans import Plan
from casino.strategies.runs import settle_run
from casino.table import beads
from fairness.seed_pairs import active_seed_pair, rotate_seed_pair
from ganbate.accounts.models import Player
from tests.support.html import attributes, field_value, text_of
from tests.support.play import arrange, assert_books_hold, deal, everything, set_balance, wagers

HTMX = {"HX-Request": "true"}


def form(guest, **fields):
    return {"request_key": "key", "server_seed_hash": active_seed_pair(guest).server_seed_hash, **fields}


def script_data(response):
    return json.loads(re.search(r'id="table-data"[^>]*>(.*?)</script>', response.text)[1])


def test_a_visitor_sees_the_table_and_becomes_a_guest_only_by_confirming(client, db):
    page = client.get("/baccarat")
    assert len(attributes(page, "data-spot")) == 9
    assert "I am 18" in text_of(page)
    assert client.post("/baccarat", {"player": "5"}).status_code == 403
    assert not Player.objects.exists()

    page = client.post("/baccarat/confirm-age", {"next": "/baccarat/eight-deck"}, follow=True)
    client.post("/baccarat/confirm-age")
    assert page.redirect_chain == [("/baccarat/eight-deck", 302)]
    assert attributes(page, "data-balance-cents") == ["1000000"]
    assert Player.objects.get().is_guest


def test_the_answer_is_beats_with_the_result_in_the_last_alone(guest_client, guest):
    arrange(guest, lambda hands: hands.winner == "player" and len(hands.player.cards + hands.banker.cards) == 6)
    answer = guest_client.post("/baccarat", form(guest, player="100", tie="", banker="0"), headers=HTMX)
    dealt = Deal.objects.get()
    assert attributes(answer, "data-beat") == [*["card"] * 4, "decision", "card", "decision", "card", "verdict"]
    assert attributes(answer, "data-card") == [str(card) for card in dealt.cards]
    early, last = answer.text.split('data-beat="verdict"')
    for spoiler in ("wins", 'data-balance-cents="1010202"', "+102.02", "2.02×", "49,900.00", str(dealt.public_id)):
        assert spoiler in last
        assert spoiler not in early
    assert "HX-Request" in answer["Vary"]


def test_a_repeated_post_is_one_deal(guest_client, guest):
    answers = [guest_client.post("/baccarat", form(guest, banker="10"), headers=HTMX) for _ in range(2)]
    assert attributes(answers[0], "data-bead") == attributes(answers[1], "data-bead")
    assert Deal.objects.count() == active_seed_pair(guest).nonce == 1
    assert_books_hold(guest)


def test_a_plain_form_deals_and_shows_the_result(guest_client, guest):
    page = guest_client.post("/baccarat/eight-deck", form(guest, banker="1.000,50", tie="12,5"), follow=True)
    dealt = Deal.objects.get()
    assert (dealt.table, dealt.stake_cents) == ("eight-deck", 101300)
    assert attributes(page, "data-verdict") == [dealt.winner]
    assert (field_value(page, "banker"), field_value(page, "player")) == ("1,000.50", "")
    assert field_value(page, "request_key") != "key"


@pytest.mark.parametrize("headers", [HTMX, {}], ids=["htmx", "plain"])
@pytest.mark.parametrize(
    ("fields", "message"),
    [
        ({"player": "10000.01"}, "Too few Coins"),
        ({"player": "100000.01"}, "Player: a stake is from 0 to 100,000.00"),
        ({"tie": "lots"}, "Tie: “lots” is not an amount"),
        ({"tie": "<b>"}, "“<b>” is not an amount"),
        ({"tie": "1.000"}, "two ways"),
        ({"tie": "9" * 5000}, "at most 32 characters"),
        ({"tie": ["5", "5"]}, "Tie has more than one wager"),
        ({"player": "5", "banker": "5"}, "Player or Banker, not both"),
        ({"player": "0.99"}, "at least 1.00"),
        ({"player": "5", "dragon": "5"}, "no spot “dragon”"),
        ({"player": "5", "request_key": ""}, "request key"),
    ],
    ids=lambda value: str(value)[:30],
)
def test_a_refusal_is_shown_and_changes_nothing(guest_client, guest, fields, message, headers):
    before = everything()
    answer = guest_client.post("/baccarat", form(guest, **fields), headers=headers)
    assert answer.status_code == 422
    assert message in text_of(answer)
    assert everything() == before


def test_a_refused_plain_form_keeps_what_was_typed(guest_client, guest):
    page = guest_client.post("/baccarat", form(guest, player="5", tie='"1.000'))
    assert (field_value(page, "player"), field_value(page, "tie")) == ("5", '"1.000')


def test_a_stale_commitment_is_answered_with_the_current_one(guest_client, guest):
    stale = form(guest, player="5")
    current = rotate_seed_pair(player=guest, client_seed="elsewhere").active
    answer = guest_client.post("/baccarat", stale, headers=HTMX)
    assert (answer.status_code, field_value(answer, "server_seed_hash")) == (409, current.server_seed_hash)


def test_a_post_needs_its_csrf_token(guest):
    client = Client(enforce_csrf_checks=True)
    client.force_login(guest)
    answer = client.post("/baccarat", form(guest, player="5"), headers=HTMX)
    assert (answer.status_code, Deal.objects.count()) == (403, 0)
    assert "reload" in answer.text


def test_the_first_seed_is_replaced_once(guest_client, guest):
    assert "chosen by the server" in text_of(guest_client.get("/baccarat"))
    asked = {"client_seed": "browser", "next_server_seed_hash": active_seed_pair(guest).next_server_seed_hash}
    statuses = [guest_client.post("/baccarat/first-seed", asked, headers=HTMX).status_code for _ in range(2)]
    assert (statuses, guest.seed_pairs.count(), active_seed_pair(guest).client_seed) == ([201, 200], 2, "browser")
    assert "chosen by the server" not in text_of(guest_client.get("/baccarat"))


def test_the_top_up_is_offered_when_it_applies(guest_client, guest):
    assert "Free top-up" not in text_of(guest_client.get("/baccarat"))
    assert guest_client.post("/coins/top-up").status_code == 422
    set_balance(guest, 99_999)
    assert "Free top-up" in text_of(guest_client.get("/baccarat"))
    assert attributes(guest_client.post("/coins/top-up", follow=True), "data-balance-cents") == ["1000000"]


def test_each_table_has_its_own_prices_and_beads(guest_client, guest):
    single, eight = deal(guest), deal(guest, table=EIGHT_DECK)
    for url, dealt, price, other in (
        ("/baccarat", single, "P Pair 16.83×", "/baccarat/eight-deck"),
        ("/baccarat/eight-deck", eight, "P Pair 12.00×", "/baccarat"),
    ):
        page = guest_client.get(url)
        assert [bead["id"] for bead in script_data(page)["beads"]] == [str(dealt.public_id)]
        assert price in text_of(page)
        assert other in attributes(page, "href")


def test_the_page_carries_the_newest_beads_since_the_last_clearing(guest_client, guest):
    run = settle_run(player=guest, table=DEFAULT_TABLE, plan=Plan(wagers(banker=100), beads.MAX_BEADS + 1))
    ids = [str(each.public_id) for each in run.deals]
    assert [bead["id"] for bead in script_data(guest_client.get("/baccarat"))["beads"]] == ids[1:]
    assert guest_client.post("/baccarat/clear-roads", {"table": "single-deck"}).status_code == 204
    arrange(guest, lambda hands: (hands.banker.cards[0] - hands.banker.cards[1]) % 13 == 0)
    newest = deal(guest)
    (bead,) = script_data(guest_client.get("/baccarat"))["beads"]
    assert (bead["id"], bead["winner"], bead["banker_pair"]) == (str(newest.public_id), newest.winner, True)
