import re

from django.conf import settings

from fairness import vault
from fairness.seed_pairs import active_seed_pair, rotate_seed_pair
from tests.support.html import field_value, text_of
from tests.support.play import deal


def test_the_panel_shows_the_pair_and_who_chose_its_client_seed(guest_client, guest):
    seed_pair, shown = active_seed_pair(guest), text_of(guest_client.get("/fairness"))
    for fact in (
        seed_pair.server_seed_hash,
        seed_pair.next_server_seed_hash,
        seed_pair.client_seed,
        "The server chose",
    ):
        assert fact in shown
    assert "less than 2 −32" in shown


def test_rotating_reveals_the_seed_and_a_second_post_does_nothing(guest_client, stranger, guest):
    seed = vault.read_seeds(guest).active
    seen = field_value(guest_client.get("/fairness"), "next_server_seed_hash")
    asked = {"client_seed": " <b>=1+1 ", "next_server_seed_hash": seen}
    page = guest_client.post("/fairness", asked, follow=True)
    again = guest_client.post("/fairness", asked)
    assert seed in page.text
    assert "&lt;b&gt;=1+1</code>" in page.text
    assert (again.status_code, guest.seed_pairs.count()) == (409, 2)
    assert "not rotated again" in text_of(again)
    assert seed not in stranger.get("/fairness").text


def test_a_bad_client_seed_is_kept_beside_its_message(guest_client, guest):
    asked = {"client_seed": "x" * 65, "next_server_seed_hash": active_seed_pair(guest).next_server_seed_hash}
    page = guest_client.post("/fairness", asked)
    assert (page.status_code, field_value(page, "client_seed"), guest.seed_pairs.count()) == (422, "x" * 65, 1)
    assert "this one has 65" in text_of(page)


def test_retired_pairs_are_paged_without_those_that_never_dealt(guest_client, guest):
    revealed = []
    for _ in range(11):
        deal(guest)
        revealed.append(rotate_seed_pair(player=guest, client_seed="x").revealed)
        rotate_seed_pair(player=guest, client_seed="unused")
    first = guest_client.get("/fairness")
    second = guest_client.get("/fairness", {"before": first.context["page"].older_cursor})
    assert first.context["page"].rows + second.context["page"].rows == revealed[::-1]


def test_a_visitor_cannot_rotate(client, db):
    assert client.post("/fairness", {"client_seed": "x"}).status_code == 403


def test_no_seed_is_left_to_a_translator():
    for path in (settings.ASSETS_DIR / "templates").rglob("*.html"):
        for tag in re.findall(r'<[^>]*class="seed[ "][^>]*>', path.read_text()):
            assert 'translate="no"' in tag, path
