import json
import re
from datetime import timedelta
from ipaddress import ip_network

import pytest
from django.contrib.auth import get_user
from django.core.management import call_command
from django.test import Client
from django.utils import timezone

from casino.operations.staff.actions import set_role
from casino.settlement.new_players import set_up_player
from fairness import vault
from ganbate.accounts.models import Player, Tombstone
from ganbate.accounts.tokens import create_token, player_with_token
from ganbate.accounts.views.password_reset import reset_link
from tests.support.accounts import set_password, sign_up
from tests.support.html import text_of
from tests.support.play import deal

OLD, NEW = "correct horse battery", "another long phrase"


@pytest.fixture
def ana(db):
    return set_up_player(player=sign_up(name="Ana", password=OLD))


def signed_in(password=OLD, name="Ana", **where):
    client = Client(**where)
    client.answer = client.post("/account/sign-in", {"username": name, "password": password})
    return client


def test_changing_the_password_needs_the_old_one_and_signs_others_out(ana):
    here, elsewhere = signed_in(), signed_in()
    wrong = here.post("/account/password", {"current_password": "wrong", "new_password": NEW})
    assert "not your current password" in text_of(wrong)
    here.post("/account/password", {"current_password": OLD, "new_password": NEW})
    assert [get_user(client) == ana for client in (here, elsewhere, signed_in(), signed_in(NEW))] == [1, 0, 0, 1]


def test_signing_out_everywhere(ana):
    browsers = [signed_in(), signed_in()]
    browsers[0].post("/account/sign-out-everywhere")
    assert [get_user(client).is_authenticated for client in (*browsers, signed_in())] == [False, False, True]


@pytest.mark.parametrize("path", ["/account/password", "/account/sign-out-everywhere", "a reset link"])
def test_taking_an_account_back_revokes_its_tokens_and_says_so(ana, guest, rf, path):
    browser, tokens = signed_in(), [create_token(player=each, label="bot") for each in (ana, ana, guest)]
    if path == "a reset link":
        path = browser.get(reset_link(rf.get("/"), Player.objects.get(pk=ana.pk))).url
    page = browser.post(path, {"current_password": OLD, "new_password": NEW}, follow=True)
    assert "Your API tokens are revoked" in text_of(page)
    assert (list(map(player_with_token, tokens)), Tombstone.objects.count()) == ([None, None, guest], 2)


def test_the_command_that_changes_a_password_revokes_tokens(ana, monkeypatch):
    token = create_token(player=ana, label="bot")
    monkeypatch.setattr("getpass.getpass", lambda prompt: NEW)
    call_command("changepassword", "Ana")
    assert (player_with_token(token), get_user(signed_in(NEW))) == (None, ana)


def test_signing_out_of_one_browser_and_a_new_role_leave_tokens_working(ana):
    token = create_token(player=ana, label="bot")
    signed_in().post("/account/sign-out")
    set_role(staff=Player.objects.create_superuser("root"), player=ana, role="")
    assert player_with_token(token) == ana


def test_a_request_that_a_reset_overtook_makes_no_token(ana, monkeypatch):
    def overtaken(request, action):
        set_password(player=ana, password=NEW)
        return action()

    browser = signed_in()
    monkeypatch.setattr("ganbate.accounts.views.account.act_once", overtaken)
    page = browser.post("/account", {"label": "bot", "form_key": "any"})
    assert ("Your sign-in has ended" in text_of(page), ana.api_tokens.count()) == (True, 0)


def test_without_mail_the_pages_say_so(ana, client, mailoutbox):
    Player.objects.update(email="ana@ganbate.example")
    for page in (signed_in().get("/account"), client.post("/account/reset", {"email": "ana@ganbate.example"})):
        assert "no mail set up" in text_of(page)
    assert mailoutbox == []


def test_a_reset_link_works_once_and_an_unknown_email_looks_the_same(ana, client, settings, mailoutbox):
    settings.MAIL_IS_SET_UP = True
    signed_in().post("/account/email", {"email": " Ana@Ganbate.example ", "current_password": OLD})
    pages = [client.post("/account/reset", {"email": f"{who}@ganbate.example"}, follow=True) for who in ("ana", "ben")]
    assert text_of(pages[0]) == text_of(pages[1])
    (link,) = re.findall(r"http://testserver(\S+)", "".join(mail.body for mail in mailoutbox))
    form_url = client.get(link).url
    assert client.post(form_url, {"new_password": "short"}).status_code == 422
    client.post(form_url, {"new_password": NEW})
    assert get_user(signed_in(NEW)) == ana
    assert "has been used" in text_of(Client().get(link, follow=True))


def test_deleting_needs_the_password_and_a_tick(ana, guest_client, guest):
    browser = signed_in()
    for fields in ({"current_password": OLD}, {"current_password": "wrong", "understood": "on"}):
        assert browser.post("/account/delete", fields).status_code == 422
    browser.post("/account/delete", {"current_password": OLD, "understood": "on"})
    assert list(Player.objects.all()) == [guest]
    assert "deleted" in text_of(guest_client.post("/account/delete", {"understood": "on"}, follow=True))
    assert not Player.objects.exists()


@pytest.mark.parametrize("behind_a_proxy", [False, True])
def test_a_guesser_locks_out_only_their_own_address(ana, settings, behind_a_proxy):
    settings.TRUSTED_PROXIES = [ip_network("127.0.0.1")]

    def coming_from(address, claiming="127.0.0.9"):
        if behind_a_proxy:
            return {"HTTP_X_FORWARDED_FOR": f"{claiming}, {address}"}
        return {"REMOTE_ADDR": address, "HTTP_X_FORWARDED_FOR": claiming}

    for guess in range(10):
        signed_in("guess", name=("ANA", "ａna")[guess % 2], **coming_from("127.0.0.2", claiming=f"127.0.1.{guess}"))
    locked = signed_in(**coming_from("127.0.0.2"))
    assert (locked.answer.status_code, locked.answer["Retry-After"], get_user(locked).is_anonymous) == (
        429,
        "900",
        True,
    )
    assert get_user(signed_in(**coming_from("127.0.0.3"))) == ana


@pytest.mark.parametrize("by_token", [False, True])
def test_a_visit_keeps_a_guest_from_being_purged(guest_client, client, guest, by_token):
    Player.objects.update(last_seen=timezone.localdate() - timedelta(80))
    if by_token:
        client.get("/api/me", headers={"Authorization": f"Bearer {create_token(player=guest, label='bot')}"})
    else:
        assert "ganbate_session" in guest_client.get("/baccarat/rules").cookies
    assert Player.objects.get().last_seen == timezone.localdate()


def test_a_guest_is_told_that_signing_up_keeps_their_history(guest_client):
    assert "Sign up to keep your history" in text_of(guest_client.get("/baccarat"))


def test_my_data_holds_all_that_is_mine_and_no_secret(ana, guest):
    deal(guest)
    dealt, token = deal(ana, tie=250), create_token(player=ana, label="bot")
    browser = signed_in()
    browser.post("/responsible-play", {"form": "limits", "loss": "50"})
    text = b"".join(browser.get("/account/data").streaming_content).decode()
    account, *records = map(json.loads, text.splitlines())
    assert (account["username"], account["balance_cents"]) == ("Ana", dealt.balance_cents)
    assert (account["limits"]["loss"]["cents"], account["api_tokens"][0]["label"]) == (5000, "bot")
    assert [record["type"] for record in records] == ["ledger_entry", "ledger_entry", "seed_pair", "deal", "end"]
    assert records[1]["deal_id"] == records[3]["id"] == str(dealt.public_id)
    seeds = vault.read_seeds(ana)
    assert [secret for secret in (seeds.active, seeds.next, ana.password, token) if secret in text] == []


def test_the_reset_page_says_what_a_link_cannot_do(ana, client, settings, rf):
    settings.MAIL_IS_SET_UP = True
    for fact in ("If no mail comes", "revokes every API token", "signing in voids it"):
        assert fact in text_of(client.get("/account/reset"))
    link = reset_link(rf.get("/"), ana)
    assert "revokes every API token" in text_of(client.get(link, follow=True))
    signed_in()
    assert "Signing in, or changing the email, also voids" in text_of(client.get(link, follow=True))
