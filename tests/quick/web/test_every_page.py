import pytest
from django.db import OperationalError

from fairness import vault
from ganbate.accounts.models import Player
from tests.support.html import attributes, text_of
from tests.support.play import deal, everything

pytestmark = pytest.mark.django_db

FOOTER = ["/baccarat/rules", "/house-edge", "/coins", "/bets", "/responsible-play", "/privacy"]
PAGES = ["/baccarat", "/baccarat/eight-deck", *FOOTER, "/account", "/account/sign-in", "/account/sign-up"]
PAGES += ["/fairness", "/verify", "/verify/example", "/strategies", "/rooms", "/scoreboard", "/lab/shoes"]
PAGES += ["/join", "/screen"]
FORMS = {
    "/baccarat": "player",
    "/baccarat/first-seed": "client_seed",
    "/baccarat/confirm-age": "next",
    "/baccarat/clear-roads": "table",
    "/baccarat/reset-visit": "next",
    "/fairness": "client_seed",
    "/account": "label",
    "/account/sign-in": "username",
    "/account/sign-up": "username",
    "/account/reset": "email",
    "/account/delete": "understood",
    "/responsible-play": "loss",
    "/baccarat/auto/strategies": "name",
    "/admin/login/": "username",
}
UNREADABLE = {"a%00b": "NUL byte", "%ED%A0%80": "lone surrogate", "%FF": "not UTF-8"}


@pytest.mark.parametrize("url", [*PAGES, "/api/docs", "/no-such-page"])
def test_a_page_has_the_footer_and_makes_no_player(client, settings, url):
    settings.CONTACT = "<help>@ganbate.example"
    page = client.get(url, follow=True)
    assert page.status_code == (404 if url == "/no-such-page" else 200)
    assert set(FOOTER) <= set(attributes(page, "href"))
    for notice in ("18+", "no cash value", "<help>@ganbate.example"):
        assert notice in text_of(page)
    assert not Player.objects.exists()


@pytest.mark.parametrize("url", PAGES)
def test_a_page_is_private_strict_and_holds_no_sealed_seed(guest_client, guest, url):
    deal(guest)
    seeds, before, page = vault.read_seeds(guest), everything(), guest_client.get(url)
    assert seeds.active not in page.text
    assert seeds.next not in page.text
    assert page["Cache-Control"] == "no-store"
    assert "default-src 'self'" in page["Content-Security-Policy"]
    assert "unsafe" not in page["Content-Security-Policy"]
    assert everything() == before


@pytest.mark.parametrize("url", PAGES)
def test_a_trailing_slash_redirects(client, url):
    answer = client.get(f"{url}/?a=%C3%A9")
    assert (answer.status_code, answer.url) == (301, f"{url}?a=%C3%A9")


@pytest.mark.parametrize(("encoded", "cause"), UNREADABLE.items())
@pytest.mark.parametrize(("url", "field"), FORMS.items())
def test_a_form_names_unreadable_text(guest_client, url, field, encoded, cause):
    before = everything()
    answer = guest_client.post(url, f"{field}={encoded}", content_type="application/x-www-form-urlencoded")
    assert answer.status_code == 422
    assert cause in text_of(answer)
    assert everything() == before


@pytest.mark.parametrize(("encoded", "cause"), UNREADABLE.items())
def test_an_address_names_unreadable_text(client, encoded, cause):
    answer = client.get(f"/verify?server_seed=a&nonce=1&client_seed={encoded}")
    assert answer.status_code == 422
    assert cause in text_of(answer)


@pytest.mark.parametrize("value", ["9" * 5000, "[" * 5000], ids=["huge", "deep"])
@pytest.mark.parametrize(("url", "field"), [form for form in FORMS.items() if form[0] in PAGES and form[1] != "loss"])
def test_a_form_refuses_overlong_values(guest_client, url, field, value):
    others = {"password": "long enough, surely"} if field == "username" else {}
    answer = guest_client.post(url, {field: value, **others})
    assert answer.status_code == 422
    assert "characters" in text_of(answer)


def test_an_oversized_form_is_a_413(guest_client):
    answer = guest_client.post("/fairness", {"client_seed": "x" * 70_000})
    assert answer.status_code == 413
    assert "at most 65,536 bytes" in text_of(answer)


def test_an_unknown_host_names_the_setting(client):
    answer = client.get("/baccarat", headers={"Host": "elsewhere.example"})
    assert answer.status_code == 400
    assert "GANBATE_URL" in text_of(answer)


@pytest.mark.parametrize(("error", "status"), [(RuntimeError, 500), (OperationalError, 503)])
def test_a_fault_gets_a_proper_page_and_logs_no_seed(guest_client, guest, monkeypatch, caplog, error, status):
    def fail(*args):
        raise error

    monkeypatch.setattr("fairness.stream.block", fail)
    guest_client.raise_request_exception = False
    seen = guest.seed_pairs.get().server_seed_hash
    answer = guest_client.post("/baccarat", {"player": "5", "request_key": "key", "server_seed_hash": seen})
    assert answer.status_code == status
    assert "Go to the table" in text_of(answer)
    assert "Traceback" in caplog.text
    assert vault.read_seeds(guest).active not in caplog.text + answer.text


@pytest.mark.parametrize("host", ["10.1.2.3:8000", "elsewhere.example", "not a_host", ""])
def test_the_health_check_answers_whatever_the_host(client, host):
    answer = client.get("/healthz", headers={"Host": host})
    assert (answer.status_code, answer.text) == (200, "ok\n")
