"""The page "Is it fair?", and the Python that it offers."""

import html
import re
import subprocess
import sys

import pytest
from django.test import Client

from casino.baccarat.tables import TABLES
from casino.models import room_deals
from casino.proof.story.facts import example_facts
from fairness import vault
from fairness.seed_pairs import active_seed_pair, rotate_seed_pair
from tests.support.html import attributes, field_value, text_of
from tests.support.play import deal, everything
from tests.support.rooms import play_round, room_of

RANKS = ["2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K", "A"]


def printed_by(page):
    """Paste the page's lines at Python's prompt, with no package to import."""
    lines = html.unescape(re.search(r"data-python-check>(.*?)</pre>", page.text, re.DOTALL)[1])
    command = [sys.executable, "-I", "-S", "-X", "utf8", "-qi"]
    ran = subprocess.run(command, input=lines, capture_output=True, encoding="utf-8", check=True)
    assert "Error" not in ran.stderr
    return ran.stdout.splitlines()


def expected(commitment, hands):
    player, banker = (
        " ".join(RANKS[card % 13] + "♠♥♦♣"[card // 13] for card in hand.cards) for hand in (hands.player, hands.banker)
    )
    return [commitment, f"Player {player} / Banker {banker}"]


def test_a_visitor_who_has_not_played_gets_an_example_that_is_called_one(client, guest_client):
    for page in (client.get("/fair"), guest_client.get("/fair")):
        assert "This is an example" in text_of(page)
        assert 'id="finding"' not in page.text
    assert printed_by(page) == expected(example_facts().commitment, example_facts().hands)


def test_the_envelope_opens_only_by_a_post_and_only_once(guest_client, guest):
    deal(guest)
    url, seeds, before = f"/fair/{deal(guest).public_id}", vault.read_seeds(guest), everything()
    page = guest_client.get("/fair")
    assert url in attributes(page, "action")
    assert (seeds.active in page.text, everything()) == (False, before)

    page = guest_client.post(url, {"client_seed": "mine", "offer": "abc"}, follow=True)
    assert (seeds.active in page.text, seeds.next in page.text) == (True, False)
    assert (attributes(page, "data-offer"), active_seed_pair(guest).client_seed) == (["abc"], "mine")

    deal(guest)
    before = everything()
    assert (guest_client.post(url, {"client_seed": "again"}).url, everything()) == (url, before)


def test_a_refused_opening_changes_nothing(client, guest_client, stranger, guest):
    url, before = f"/fair/{deal(guest).public_id}", everything()
    page = guest_client.post(url, {"client_seed": "x" * 65})
    assert (page.status_code, field_value(page, "client_seed")) == (422, "x" * 65)
    assert "this one has 65" in text_of(page)
    assert (stranger.get(url).status_code, stranger.post(url, {"client_seed": "x"}).status_code) == (404, 404)
    assert "Your sign-in has ended" in text_of(client.post(url, {"client_seed": "x"}, follow=True))
    assert everything() == before


def test_it_admits_when_the_house_chose_both_secrets(guest_client, guest):
    deal(guest)
    assert "the house chose the second secret too" in text_of(guest_client.get("/fair"))
    rotate_seed_pair(player=guest, client_seed="mine")
    deal(guest)
    assert "the house chose the second secret too" not in text_of(guest_client.get("/fair"))


@pytest.mark.parametrize("table", TABLES.values(), ids=TABLES)
def test_the_python_deals_the_same_cards_and_keeps_a_client_seed_as_text(guest_client, guest, table):
    rotate_seed_pair(player=guest, client_seed="'\"+str(print(1))#\\ {0}</pre><b>\u00a0é🎴")
    dealt = [deal(guest, table=table) for _ in range(4)]
    rotate_seed_pair(player=guest, client_seed="next")
    for each in dealt:
        page = guest_client.get(f"/fair/{each.public_id}")
        assert printed_by(page) == expected(each.seed_pair.server_seed_hash, each.hands)
    assert "</pre><b>" not in page.text


@pytest.mark.django_db
@pytest.mark.parametrize("table", ["single-deck", "classic"])
def test_a_rooms_deal_is_open_already_and_its_python_mixes_every_share(table):
    room, ana, ben = room_of("Ana", "Ben", table=TABLES[table])
    play_round(ana, ben)
    played = play_round(ana, ben)
    (browser := Client()).force_login(ben.player)
    page, before = browser.get("/fair"), everything()
    assert printed_by(page) == expected(played.server_seed_hash, played.hands)
    assert ("data-rotates" in page.text, room.code in page.text) == (False, False)
    url = f"/fair/{room_deals().get(player=ben.player, round=played).public_id}"
    assert (browser.post(url, {"client_seed": "x"}).url, everything()) == (url, before)
