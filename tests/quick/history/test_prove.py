import json

from fairness import vault
from fairness.seed_pairs import active_seed_pair, rotate_seed_pair
from tests.support.html import attributes, field_value, text_of
from tests.support.play import assert_books_hold, deal, everything


def test_proving_says_first_that_it_rotates_and_then_hands_the_browser_the_seed(guest_client, guest):
    dealt, seeds, before = deal(guest), vault.read_seeds(guest), everything()
    url = f"{dealt.get_absolute_url()}/prove"
    for address in (dealt.get_absolute_url(), url):
        page = guest_client.get(address)
        assert "Your next deals get new secrets" in text_of(page)
        assert (seeds.active in page.text, attributes(page, "data-claim"), everything()) == (False, [], before)

    page = guest_client.post(url, {"client_seed": "mine", "offer": "abc"}, follow=True)
    assert json.loads(*attributes(page, "data-claim"))["server_seed"] == seeds.active
    assert (attributes(page, "data-offer"), active_seed_pair(guest).client_seed) == (["abc"], "mine")
    assert seeds.next not in page.text
    assert_books_hold(guest)


def test_a_stale_form_never_retires_a_later_seed_pair(guest_client, guest):
    url = f"{deal(guest).get_absolute_url()}/prove"
    later = rotate_seed_pair(player=guest, client_seed="elsewhere").active
    deal(guest)
    before = everything()
    asked = {"client_seed": "mine", "next_server_seed_hash": later.next_server_seed_hash}
    page = guest_client.post(url, asked, follow=True)
    assert (page.redirect_chain, everything()) == ([(url, 302)], before)
    assert "not rotated again" in text_of(page)


def test_a_refused_proof_rotates_nothing(client, guest_client, stranger, guest):
    url, before = f"{deal(guest).get_absolute_url()}/prove", everything()
    page = guest_client.post(url, {"client_seed": "x" * 65})
    assert (page.status_code, field_value(page, "client_seed")) == (422, "x" * 65)
    assert "this one has 65" in text_of(page)
    assert stranger.post(url, {"client_seed": "x"}).status_code == 404
    assert "Your sign-in has ended" in text_of(client.post(url, {"client_seed": "x"}, follow=True))
    assert everything() == before
