import re

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from casino.baccarat.tables.eight_deck import TABLE as EIGHT_DECK
from fairness.seed_pairs import rotate_seed_pair
from tests.support.html import attributes, text_of
from tests.support.play import deal


def verify_links(page):
    return [url for url in attributes(page, "href") if url.startswith("/verify?")]


def test_a_deal_is_for_its_owner_only(client, guest_client, stranger, guest):
    url = deal(guest).get_absolute_url()
    assert [who.get(url).status_code for who in (guest_client, stranger, client)] == [200, 404, 302]
    assert attributes(stranger.get("/bets"), "data-deal") == []
    assert client.get("/bets").url == "/account/sign-in?next=/bets"


@pytest.mark.parametrize("whole_list", [True, False])
def test_a_deal_is_sealed_until_rotation_and_then_verifies_in_one_click(guest_client, guest, whole_list):
    rotate_seed_pair(player=guest, client_seed="a&b=c+d #é")
    dealt = deal(guest, table=EIGHT_DECK, banker=1234)
    url = "/bets" if whole_list else dealt.get_absolute_url()
    page = guest_client.get(url)
    for fact in ("Sealed", "Eight decks", "12.34", "a&b=c+d #é", dealt.pair.server_seed_hash, "Nonce 0"):
        assert fact in text_of(page)
    assert verify_links(page) == []
    assert ("/bets/export" in page.text) == whole_list

    seed = rotate_seed_pair(player=guest, client_seed="next").revealed.revealed_seed
    page = guest_client.get(url)
    assert seed in text_of(page)
    found = guest_client.get(verify_links(page)[0]).context["found"]
    assert (found.seed_check, found.cards, found.warnings) == ("matches", dealt.cards, [])


def test_seeds_stand_once_above_their_deals(guest_client, guest):
    for client_seed in ("first seed", "unused seed", "second seed"):
        rotate_seed_pair(player=guest, client_seed=client_seed)
        if client_seed != "unused seed":
            deal(guest), deal(guest)
    order = re.findall(r"(?:first|unused|second) seed|Nonce \d", text_of(guest_client.get("/bets")))
    assert order == ["second seed", "Nonce 1", "Nonce 0", "first seed", "Nonce 1", "Nonce 0"]


def test_pages_go_both_ways_at_one_cost(guest_client, guest):
    newest_first = [str(deal(guest).public_id) for _ in range(60)][::-1]
    pages, costs, query = [], set(), {}
    while query is not None:
        with CaptureQueriesContext(connection) as queries:
            page = guest_client.get("/bets", query)
        assert not any(word in each["sql"] for each in queries for word in ("OFFSET", "COUNT("))
        costs.add(len(queries))
        pages.append(page)
        query = {"before": cursor} if (cursor := page.context["page"].older_cursor) else None
    shown = [attributes(page, "data-deal") for page in pages]
    assert (shown, len(costs)) == ([newest_first[:25], newest_first[25:50], newest_first[50:]], 1)
    for page, newer in zip(pages[1:], shown, strict=False):
        assert attributes(guest_client.get("/bets", {"after": page.context["page"].newer_cursor}), "data-deal") == newer


def test_the_deals_of_one_pair(guest_client, stranger, guest):
    deal(guest)
    rotate_seed_pair(player=guest, client_seed="wanted")
    wanted = [deal(guest) for _ in range(3)]
    empty = rotate_seed_pair(player=guest, client_seed="empty").active
    rotate_seed_pair(player=guest, client_seed="later")
    deal(guest)
    query = {"pair": wanted[0].pair.server_seed_hash}
    assert attributes(guest_client.get("/bets", query), "data-deal") == [str(row.public_id) for row in wanted[::-1]]
    assert attributes(guest_client.get("/bets", {"pair": empty.server_seed_hash}), "data-deal") == []
    assert stranger.get("/bets", query).status_code == 404


@pytest.mark.parametrize("cursor", ["x", "-1", "9" * 30])
def test_a_bad_cursor_is_named(guest_client, cursor):
    page = guest_client.get("/bets", {"before": cursor})
    assert page.status_code == 422
    assert "not a cursor" in text_of(page)


@pytest.mark.parametrize("ending", ["", "/prove"])
def test_a_friend_is_told_why_a_private_address_does_not_open(client, stranger, guest, ending):
    url = deal(guest).get_absolute_url() + ending
    for friend in (client, stranger):
        assert "ask them for its public link" in friend.get(url, follow=True).text
    assert client.get(url).url == f"/account/sign-in?next={url}"
