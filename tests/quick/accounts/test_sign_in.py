import re

import pytest
from django.contrib.auth import get_user

from casino.settlement.new_players import set_up_player
from fairness.seed_pairs import active_seed_pair, rotate_seed_pair
from ganbate.accounts import tokens
from ganbate.accounts.responsible_play import set_limits, set_reminder, take_break
from ganbate.accounts.wallets import adjust_balance
from tests.support.accounts import sign_up
from tests.support.html import attributes, field_value, text_of
from tests.support.play import balance, deal
from tests.support.rooms import room_of

ANA = {"username": "Ana", "password": "correct horse battery"}


@pytest.fixture
def ana(db):
    return set_up_player(player=sign_up(name=ANA["username"], password=ANA["password"]))


def test_signing_up_keeps_coins_seeds_and_history(guest_client, client, guest):
    dealt, seed_pair = deal(guest, tie=500), active_seed_pair(guest)
    guest_client.post("/account/sign-up", ANA)
    client.post("/account/sign-in", ANA | {"username": " ANA "})
    for browser in (guest_client, client):
        page = browser.get("/bets")
        assert attributes(page, "data-deal") == [str(dealt.public_id)]
        assert attributes(page, "data-balance-cents") == [str(dealt.balance_cents)]
    assert active_seed_pair(guest) == seed_pair


def test_a_visitor_who_signs_up_still_confirms_their_age(client, db):
    assert "I am 18" in text_of(client.post("/account/sign-up", ANA, follow=True))
    assert attributes(client.post("/baccarat/confirm-age", follow=True), "data-balance-cents") == ["1000000"]
    assert get_user(client).username == "Ana"


@pytest.mark.parametrize(
    ("change", "message"),
    [({"username": "ana"}, "taken"), ({"password": "short"}, "too short"), ({"password": "x" * 257}, "at most 256")],
)
def test_a_refused_sign_up_leaves_the_guest_as_they_were(guest_client, ana, change, message):
    page = guest_client.post("/account/sign-up", ANA | {"username": "Ben"} | change)
    assert (page.status_code, get_user(guest_client).is_guest) == (422, True)
    assert message in text_of(page)
    assert field_value(page, "username") == change.get("username", "Ben")


def test_signing_in_warns_a_guest_with_history_and_merges_nothing(guest_client, guest, ana):
    left_behind = deal(guest, tie=500).balance_cents
    assert "behind for good" in text_of(guest_client.get("/account/sign-in"))
    assert "behind" in text_of(guest_client.get("/admin/login/"))
    assert (guest_client.post("/account/sign-in", ANA).status_code, get_user(guest_client)) == (422, guest)
    guest_client.post("/account/sign-in", ANA | {"leave_guest": "on"})
    assert (get_user(guest_client), balance(ana), balance(guest), ana.deals.count()) == (ana, 1_000_000, left_behind, 0)


@pytest.mark.parametrize(
    "acquire",
    [
        lambda guest: set_limits(player=guest, cents_by_kind={"loss": 500}),
        lambda guest: take_break(player=guest, length=None),
        lambda guest: set_reminder(player=guest, minutes=10),
        lambda guest: adjust_balance(player=guest, amount_cents=500, reason="A gift"),
        lambda guest: tokens.create_token(player=guest, label="bot"),
        lambda guest: guest.strategies.create(name="Mine", rules=[]),
        lambda guest: [rotate_seed_pair(player=guest, client_seed=seed) for seed in ("the table's", "mine")],
        lambda guest: room_of("Host", host=guest),
    ],
    ids=["limit", "break", "reminder", "grant", "token", "strategy", "seed", "room"],
)
def test_a_guest_with_anything_of_their_own_is_warned(guest_client, guest, ana, acquire):
    acquire(guest)
    page = guest_client.post("/account/sign-in", ANA)
    assert ("behind for good" in text_of(page), get_user(guest_client)) == (True, guest)


def test_a_guest_with_nothing_of_their_own_is_not_held_up(guest_client, guest, ana):
    rotate_seed_pair(player=guest, client_seed="the table's")
    set_limits(player=guest, cents_by_kind={"loss": None})
    guest_client.post("/account/sign-in", ANA)
    assert get_user(guest_client) == ana


def test_a_wrong_password_is_refused(client, ana):
    assert "do not belong together" in text_of(client.post("/account/sign-in", ANA | {"password": "wrong"}))


@pytest.mark.parametrize(
    ("wanted", "url"), [("/bets", "/bets"), ("//elsewhere.example", "/baccarat"), ("https://x.example/", "/baccarat")]
)
def test_sign_in_goes_on_within_the_site(client, ana, wanted, url):
    assert client.post("/account/sign-in", ANA | {"next": wanted}).url == url


def test_only_an_account_can_sign_out(client, guest_client, guest, ana):
    client.force_login(ana)
    for browser in (client, guest_client):
        browser.post("/account/sign-out")
    assert (get_user(client).is_anonymous, get_user(guest_client)) == (True, guest)


def test_a_token_is_shown_once_and_revoked_by_its_owner_only(guest_client, stranger, guest):
    token = re.search(r"data-new-token>([^<]+)", guest_client.post("/account", {"label": "<i>bot"}).text)[1]
    page = guest_client.get("/account")
    assert token not in page.text
    assert "&lt;i&gt;bot" in page.text
    (revoke,) = [url for url in attributes(page, "action") if "revoke" in url]
    stranger.post(revoke)
    assert tokens.player_with_token(token) == guest
    guest_client.post(revoke)
    assert tokens.player_with_token(token) is None
