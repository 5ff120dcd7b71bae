import json
import re

import pytest

from casino.history.public_deals import publishing
from casino.history.public_deals.publishing import publish_deal
from casino.models import Deal, PublicDeal
from casino.operations.staff.search import look_up
from casino.settlement.new_players import set_up_player
from fairness.seed_pairs import rotate_seed_pair
from ganbate.accounts import removal
from ganbate.accounts.players import begin_deletion
from ganbate.db import chores
from ganbate.money import format_coins
from ganbate.refusals import RefusalError
from tests.support.accounts import sign_up
from tests.support.html import attributes, form_with, text_of
from tests.support.play import deal
from tests.support.rooms import room_of


def revealed_deals(player, count=1):
    dealt = [deal(player, banker=1234, tie=500).pk for _ in range(count)]
    rotate_seed_pair(player=player, client_seed="next")
    return list(Deal.objects.filter(pk__in=dealt).order_by("pk"))


def link_after(browser, form):
    page = browser.post(*form, follow=True)
    assert page.status_code == 200
    return next((url for url in attributes(page, "href") if "/deals/" in url), None)


def test_a_link_is_made_once_and_stays_dead_when_taken_back(client, guest_client, guest):
    url = revealed_deals(guest)[0].get_absolute_url()
    page = guest_client.get(url)
    for warning in ("cards of your other deals", "how many deals", "the client seed, is shown"):
        assert warning in text_of(page)
    publish, other_tab = form_with(page, "Make it public"), form_with(guest_client.get(url), "Make it public")
    link = link_after(guest_client, publish)
    assert re.fullmatch("http://testserver/deals/[0-9a-f]{32}", link)
    assert link_after(guest_client, publish) == link_after(guest_client, other_tab) == link
    assert (client.get(link).status_code, client.get(link)["Cache-Control"]) == (200, "no-store")

    take_back = form_with(guest_client.get(url), "Take it back")
    assert link_after(guest_client, take_back) is link_after(guest_client, publish) is None
    second = link_after(guest_client, form_with(guest_client.get(url), "Make it public"))
    assert link_after(guest_client, take_back) == second != link
    assert [client.get(each).status_code for each in (link, second)] == [404, 200]
    assert "taken it back" in text_of(client.get(link))


def test_only_its_player_can_publish_a_deal_and_only_once_it_is_revealed(guest_client, stranger, guest):
    private, public = revealed_deals(guest, 2)
    kept, sealed = publish_deal(public), deal(guest).get_absolute_url()
    refused = guest_client.post(f"{sealed}/publish")
    assert (refused.status_code, "still sealed" in text_of(refused)) == (409, True)
    assert "Make it public" not in guest_client.get(sealed).text
    assert stranger.post(f"{private.get_absolute_url()}/publish").status_code == 404
    assert stranger.post(f"{public.get_absolute_url()}/take-back").status_code == 404
    assert list(PublicDeal.objects.all()) == [kept]


@pytest.mark.parametrize("reader_is_its_player", [False, True])
def test_the_page_shows_one_deal_and_nothing_of_its_player(client, db, reader_is_its_player):
    player = set_up_player(player=sign_up(name="Anastasia", password="x"))
    rotate_seed_pair(player=player, client_seed='"><b>seed')
    deals = revealed_deals(player, 3)
    shown = deals[1]
    if reader_is_its_player:
        client.force_login(player)
    page = client.get(publish_deal(shown).get_absolute_url())
    facts = ["Banker 12.34", "Tie 5.00", format_coins(shown.payout_cents), f"{shown.created_at:%-d %B %Y}", "Nonce 1"]
    for fact in (*facts, '"><b>seed', shown.pair.revealed_seed, "cards can be checked", "stakes are the site’s word"):
        assert fact in text_of(page)
    assert {"og:title", "og:description", "og:url", "og:image"} <= set(attributes(page, "property"))

    secrets = ["Anastasia", player.public_id, shown.pair.next_server_seed_hash, "balance", "/bets/", "><b>seed"]
    for each in deals:
        secrets += [each.public_id, each.public_id.hex, format_coins(each.balance_cents), f"{each.created_at:%H:%M:%S}"]
    assert [secret for secret in secrets if str(secret) in page.text] == []


def test_it_is_gone_with_the_account_before_any_row_is(client, guest, monkeypatch):
    url = publish_deal(revealed_deals(guest, 3)[0]).get_absolute_url()
    monkeypatch.setattr(chores, "ROWS_A_STEP", 1)
    begin_deletion(player=guest)
    assert (client.get(url).status_code, PublicDeal.objects.count()) == (404, 1)
    while (left := Deal.objects.count()) > 0:
        removal.remove_some_rows(pk=guest.pk)
        assert Deal.objects.count() in ((left,) if PublicDeal.objects.exists() else (left, left - 1))
    assert not PublicDeal.objects.exists()


def test_public_deals_are_listed_downloaded_and_limited(guest_client, guest, monkeypatch):
    monkeypatch.setattr(publishing, "MAX_PUBLIC_DEALS", 1)
    first, second = revealed_deals(guest, 2)
    token = publish_deal(first).token
    assert publish_deal(first).token == token
    with pytest.raises(RefusalError, match="Take one back"):
        publish_deal(second)
    assert attributes(guest_client.get("/bets?shared=public"), "data-deal") == [str(first.public_id)]
    (listed,) = json.loads(guest_client.get("/account/data").getvalue().splitlines()[0])["public_deals"]
    assert (listed["deal_id"], listed["token"]) == (str(first.public_id), token)


@pytest.mark.parametrize("rest", [".", ")", " ", "。", "）快来看"])
def test_a_link_opens_with_the_rest_of_its_sentence(client, guest, rest):
    link = publish_deal(revealed_deals(guest)[0]).get_absolute_url()
    room, _ = room_of("Ana")
    for url in (link, room.get_absolute_url()):
        assert client.get(url + rest, follow=True).status_code == 200
        assert client.get(url[:-1] + rest).status_code == 404


def test_staff_find_a_deal_by_its_public_link(guest):
    public = publish_deal(revealed_deals(guest)[0])
    found = look_up(f"https://ganbate.example{public.get_absolute_url()}.")
    assert (found.deal, found.player) == (public.deal, guest)
