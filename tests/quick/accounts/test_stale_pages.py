"""Forms that are sent after the sign-in, or the account, has ended."""

import re

import pytest
from django.conf import settings
from django.contrib.admin.models import LogEntry
from django.test import Client
from django.urls import reverse

from casino.operations.staff import actions
from casino.settlement.new_players import set_up_player
from ganbate.accounts import players, tokens
from ganbate.accounts.models import Player
from ganbate.refusals import ConflictError
from tests.support.accounts import delete_player, set_password, sign_up
from tests.support.html import form_with, text_of

ROOT = {"username": "root", "password": "correct horse battery"}
BEHIND_A_SIGN_IN = [
    "/account",
    "/account/tokens/1/revoke",
    "/account/sign-out-everywhere",
    "/responsible-play",
    "/responsible-play/dismiss-reminder",
    "/baccarat/auto/dry-run",
    "/baccarat/auto/strategies",
    "/admin/accounts/player/tables/",
    "/admin/accounts/player/1/act/",
]


@pytest.mark.parametrize("url", BEHIND_A_SIGN_IN)
def test_a_post_after_the_sign_in_ended_says_so_and_leads_to_a_page(client, db, url):
    Player.objects.create_superuser(**ROOT)
    door = client.post(url, follow=True)
    assert "sign-in has ended, so nothing was done" in text_of(door)
    page = client.post(
        door.request["PATH_INFO"], ROOT | {"next": form_with(door, 'name="password"')[1]["next"]}, follow=True
    )
    assert (page.status_code, page.request["PATH_INFO"].split("/")[1]) == (200, url.split("/")[1])


@pytest.mark.parametrize(("site", "path"), [("testserver", "/coins"), ("elsewhere.example", "/account")])
def test_signing_in_leads_back_to_the_page_of_the_form(client, db, site, path):
    answer = client.post("/account/sign-out-everywhere", headers={"Referer": f"http://{site}/coins"})
    assert answer.url == f"/account/sign-in?next={path}"


@pytest.mark.parametrize(("method", "url"), [("get", "/baccarat/auto"), *(("post", url) for url in BEHIND_A_SIGN_IN)])
def test_htmx_is_told_in_plain_text(client, db, method, url):
    answer = getattr(client, method)(url, headers={"HX-Request": "true"})
    assert (answer.status_code, answer["Content-Type"]) == (403, "text/plain; charset=utf-8")
    assert answer.text.startswith("Your sign-in has ended")


def test_a_token_asked_for_as_the_account_is_deleted_is_refused(guest_client, guest, monkeypatch):
    create = tokens.create_token

    def delete_first(**given):
        delete_player(player=guest)
        return create(**given)

    monkeypatch.setattr(tokens, "create_token", delete_first)
    page = guest_client.post("/account")
    assert (page.status_code, "just been deleted" in text_of(page)) == (422, True)


@pytest.mark.parametrize(
    "change",
    [
        lambda player, staff: set_password(player=player, password="x"),
        lambda player, staff: players.set_email(player=player, email="a@ganbate.example"),
        lambda player, staff: sign_up(name="Ben", password="x", guest=player),
        lambda player, staff: set_up_player(player=player),
        lambda player, staff: actions.adjust_coins(staff=staff, player=player, amount_cents=1, reason="Why"),
        lambda player, staff: actions.set_suspended(staff=staff, player=player, suspended=True),
        lambda player, staff: actions.allow_reset_link(staff=staff, player=player),
        lambda player, staff: actions.set_role(staff=staff, player=player, role="Support"),
    ],
)
def test_no_other_change_reaches_a_deleted_account(db, change):
    ana = sign_up(name="Ana", password="x")
    delete_player(player=ana)
    with pytest.raises(ConflictError, match="just been deleted"):
        change(ana, Player.objects.create_superuser("root"))
    assert not LogEntry.objects.exists()


@pytest.mark.parametrize(
    ("referer", "back"),
    [("http://testserver/rooms/abc?x=1",) * 2, ("http://elsewhere.example/", None), ("javascript:x", None), ("", None)],
)
def test_a_refused_form_leads_back_only_to_a_page_of_this_site(db, referer, back):
    headers = {"Referer": referer, "Host": "testserver"}
    page = Client(enforce_csrf_checks=True).post("/baccarat/confirm-age", headers=headers)
    assert page.status_code == 403
    assert re.findall(r'href="([^"]*)" data-form-page', page.text) == ([back] if back else [])


def test_the_table_that_replaces_a_stale_one_says_why_once(client, guest):
    for _ in range(2):
        answer = client.post("/baccarat", headers={"HX-Request": "true", "Ganbate-Player": str(guest.public_id)})
        assert answer["HX-Refresh"] == "true"
    told = 'no longer signed in here. <a href="/account/sign-in">'
    assert [client.get("/baccarat").text.count(told) for _ in range(2)] == [1, 0]


def test_choosing_a_language_on_the_sign_in_page_is_no_ended_sign_in(client, db):
    door = "/account/sign-in?next=/bets"
    answer = client.post(reverse("language"), {"language": "ja", "next": door})
    assert (answer.url, answer.cookies[settings.LANGUAGE_COOKIE_NAME].value) == (door, "ja")
