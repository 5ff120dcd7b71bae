"""A form that is sent twice acts once, and ends on the page that one click would."""

import re
import threading
from concurrent.futures import ThreadPoolExecutor
from copy import deepcopy
from datetime import timedelta

import pytest
from django.contrib.admin.models import LogEntry
from django.contrib.auth import get_user
from django.contrib.sessions.models import Session
from django.db import connections
from django.db.models import F
from django.test import Client

from casino.settlement.new_players import set_up_player
from ganbate.accounts.models import ApiToken, Player, SpentKey, Wallet
from ganbate.accounts.players import sign_out_everywhere
from ganbate.accounts.tokens import create_token, player_with_token
from ganbate.accounts.views.password_reset import reset_link
from tests.support.accounts import sign_up
from tests.support.html import form_with, text_of
from tests.support.play import balance

OLD, NEW = "correct horse battery", "another long phrase"
GRANT = {"action": "coins", "direction": "grant", "amount": "5", "reason": "Why"}
both_ways = pytest.mark.parametrize("first_answer", ["lost", "taken"])


@pytest.fixture
def ana(db):
    return set_up_player(player=sign_up(name="Ana", password=OLD))


def browser(player=None):
    client = Client(enforce_csrf_checks=True)
    if player:
        client.force_login(player)
    return client


@pytest.fixture
def root(db):
    return browser(Player.objects.create_superuser("root", password="x"))


def page_of(player):
    return f"/admin/accounts/player/{player.pk}/change/"


def copy_of(client):
    twin = browser()
    twin.cookies = deepcopy(client.cookies)
    return twin


def double_click(client, url, button, first_answer="lost", **typed):
    """A browser drops the first post's answer, but may have taken its cookies."""
    action, fields = form_with(client.get(url, follow=True), button)
    first = (copy_of(client) if first_answer == "lost" else client).post(action, fields | typed)
    page = client.post(action, fields | typed, follow=True)
    assert (first.status_code, page.status_code, page.redirect_chain[0][0]) == (302, 200, first.url)
    return page


def all_that_is_stored():
    return str([[bytes(key.outcome), key.digest] for key in SpentKey.objects.all()]) + str(
        [session.get_decoded() for session in Session.objects.all()]
    )


@both_ways
@pytest.mark.parametrize(
    ("button", "typed", "said"),
    [
        ("Enter in the ledger", GRANT, "Granted 5.00 Coins: Why"),
        ("Suspend", {"action": "suspend"}, "Suspended."),
        ("Set role", {"action": "role", "role": "Support"}, "Role set to Support."),
        ("Issue a reset link", {"action": "reset"}, "Issued a password reset link."),
    ],
)
def test_staff_act_and_are_logged_once(root, ana, first_answer, button, typed, said):
    page = double_click(root, page_of(ana), button, first_answer, **typed)
    assert [str(message) for message in page.context["messages"]] == [said]
    assert [line.change_message for line in LogEntry.objects.all()] == [said]
    assert balance(ana) == (1_000_500 if typed is GRANT else 1_000_000)


def test_a_table_is_closed_once(root):
    double_click(root, "/admin/", 'value="eight-deck"', close="")
    assert LogEntry.objects.count() == 1


def test_a_reset_link_is_shown_once_and_works(root, ana, client):
    page = double_click(root, page_of(ana), "Issue a reset link", action="reset")
    link = re.search(r"data-reset-link>http://testserver([^<]+)", page.text)[1]
    assert link not in root.get(page_of(ana)).text
    assert "Change the password" in text_of(client.get(link, follow=True))


@both_ways
def test_one_token_is_made_and_shown_once(ana, first_answer):
    page = double_click(here := browser(ana), "/account", "Make a token", first_answer)
    token = re.search(r"data-new-token>([^<]+)", page.text)[1]
    assert (player_with_token(token), ApiToken.objects.count()) == (ana, 1)
    assert token not in here.get("/account").text


def test_a_token_on_its_way_is_kept_sealed_and_for_its_owner(ana, guest):
    here, other = browser(ana), browser(guest)
    action, fields = form_with(here.get("/account"), "Make a token")
    here.post(action, fields)
    stored = all_that_is_stored() + str(here.cookies)
    token = re.search(r"data-new-token>([^<]+)", here.get("/account").text)[1]
    assert [secret for secret in (token, fields["form_key"]) if secret in stored] == []
    theirs = form_with(other.get("/account"), "Make a token")[1] | {"form_key": fields["form_key"]}
    assert token not in other.post(action, theirs, follow=True).text


@both_ways
@pytest.mark.parametrize(
    ("url", "button", "typed", "said", "stays"),
    [
        ("/account", "Change password", {"current_password": OLD, "new_password": NEW}, "password is changed", True),
        ("/account", "Save email", {"current_password": OLD, "email": "a@ganbate.example"}, "email is saved", True),
        ("/account", "Revoke", {}, "no longer works", True),
        ("/account", "Delete my account", {"current_password": OLD, "understood": "on"}, "is deleted", False),
        ("/responsible-play", "Start the break", {"length": "day", "understood": "on"}, "has begun", True),
        ("/responsible-play", "Save limits", {"loss": "5"}, "limits are saved", True),
        ("/responsible-play", "Save reminder", {"minutes": "10"}, "reminder is saved", True),
    ],
)
def test_a_player_is_told_once_what_was_done(ana, first_answer, url, button, typed, said, stays):
    create_token(player=ana, label="bot")
    page = double_click(here := browser(ana), url, button, first_answer, **typed)
    assert (text_of(page).count(said), len(page.context["messages"])) == (1, 1)
    assert get_user(here).is_authenticated == stays


@both_ways
@pytest.mark.parametrize("as_guest", [False, True])
@pytest.mark.parametrize(("door", "name"), [("sign-up", "Ben"), ("sign-in", "Ana")])
def test_signing_up_or_in_twice_ends_signed_in(ana, guest, first_answer, as_guest, door, name):
    here = browser(guest if as_guest else None)
    double_click(here, f"/account/{door}", 'name="password"', first_answer, username=name, password=OLD)
    assert (get_user(here).username, get_user(here) == guest) == (name, as_guest and door == "sign-up")


def test_a_repeat_signs_nobody_in_from_another_site_or_after_signing_out_everywhere(ana):
    here, victim = browser(), browser()
    action, fields = form_with(here.get("/account/sign-up"), 'name="password"')
    fields |= {"username": "Ben", "password": OLD}
    copy_of(here).post(action, fields)
    assert victim.post(action, fields).status_code == 403
    sign_out_everywhere(player=Player.objects.get(username="Ben"))
    assert here.post(action, fields).status_code == 422
    assert [get_user(client).is_authenticated for client in (here, victim)] == [False, False]


def test_one_reset_mail_is_sent_and_its_form_succeeds_twice(ana, settings, mailoutbox, rf):
    settings.MAIL_IS_SET_UP = True
    Player.objects.update(email="ana@ganbate.example")
    page = double_click(browser(), "/account/reset", "Send a link", email="ana@ganbate.example")
    assert ("on its way" in text_of(page), len(mailoutbox)) == (True, 1)
    link = reset_link(rf.get("/"), Player.objects.get())
    assert "password is changed" in text_of(double_click(browser(), link, "Change the password", new_password=NEW))


def test_a_refusal_keeps_the_key_and_other_fields_cannot_reuse_it(root, ana):
    action, fields = form_with(root.get(page_of(ana)), "Enter in the ledger")
    changes = ({"direction": "remove", "amount": "99999"}, {}, {"amount": "6"})
    answers = [root.post(action, fields | GRANT | change) for change in changes]
    assert ([answer.status_code for answer in answers], balance(ana)) == ([422, 302, 409], 1_000_500)
    assert "sent already" in text_of(answers[2])


def test_spent_keys_go_after_a_day(ana):
    here = browser(ana)
    for hours_later in (2, 23, 0):
        double_click(here, "/account", "Make a token")
        SpentKey.objects.update(spent_at=F("spent_at") - timedelta(hours=hours_later))
    assert SpentKey.objects.count() == 2


@pytest.mark.django_db(transaction=True)
def test_racing_posts_act_once(root, ana):
    action, fields = form_with(root.get(page_of(ana)), "Enter in the ledger")
    start = threading.Barrier(6)

    def post(client):
        start.wait(30)
        try:
            return client.post(action, fields | GRANT).status_code
        finally:
            connections.close_all()

    with ThreadPoolExecutor(6) as pool:
        assert list(pool.map(post, [copy_of(root) for _ in range(6)])) == [302] * 6
    assert (Wallet.objects.get().balance_cents, LogEntry.objects.count()) == (1_000_500, 1)


@both_ways
def test_signing_out_everywhere_twice_says_so_once(ana, first_answer):
    here, url = browser(ana), "/account/sign-out-everywhere"
    fields = form_with(here.get("/account"), "Sign out everywhere")[1]
    (copy_of(here) if first_answer == "lost" else here).post(url, fields)
    page = here.post(url, fields, follow=True)
    assert [str(message) for message in page.context["messages"]] == ["You are signed out in every browser."]


def test_staff_change_their_password_with_the_form_that_has_a_key(root):
    assert re.findall(r'href="([^"]+)">Change password', root.get("/admin/").text) == ["/account#password"]
