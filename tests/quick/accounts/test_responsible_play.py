import pytest

from casino.settlement.new_players import set_up_player
from fairness.seed_pairs import active_seed_pair
from ganbate.accounts.models import Player
from ganbate.accounts.tokens import create_token
from tests.support.html import field_value, form_with, text_of
from tests.support.play import deal

URL = "/responsible-play"


def set_limits(client, **typed):
    return client.post(URL, {"form": "limits", **typed}, follow=True)


def start_break(client, length="day"):
    return client.post(URL, {"form": "break", "length": length, "understood": "on"}, follow=True)


def try_dealing(guest_client, guest):
    """At the table and through the API."""
    form = {"tie": "5", "request_key": "key", "server_seed_hash": active_seed_pair(guest).server_seed_hash}
    token = {"Authorization": f"Bearer {create_token(player=guest, label='bot')}"}
    wagers = {"wagers": [{"spot": "tie", "stake_cents": 500}]}
    by_api = guest_client.post("/api/baccarat/deals", wagers, content_type="application/json", headers=token)
    return guest_client.post("/baccarat", form, headers={"HX-Request": "true"}), by_api


def test_a_limit_holds_at_the_table_and_in_the_api(guest_client, guest):
    assert "Limit on loss: 4.50 a day" in text_of(set_limits(guest_client, loss="4,5"))
    at_table, by_api = try_dealing(guest_client, guest)
    assert (at_table.status_code, by_api.status_code, by_api.json()["code"]) == (403, 403, "loss_limit")
    assert "room for a stake of 4.50" in text_of(at_table)


def test_a_raise_is_shown_as_waiting_and_survives_saving_the_other_limit(guest_client):
    set_limits(guest_client, wagers="100")
    page = set_limits(guest_client, wagers="1,000")
    page = set_limits(guest_client, wagers=field_value(page, "wagers"), loss="50")
    assert "Limit on wagers: 100.00 a day . It rises to 1,000.00 on" in text_of(page)


@pytest.mark.parametrize(
    ("fields", "cause"),
    [
        ({"form": "limits", "loss": "1.000"}, "two ways"),
        ({"form": "limits", "loss": "0"}, "take a break"),
        ({"form": "break", "length": "ever"}, "Tick this"),
        ({"form": "reminder", "minutes": "9" * 5000}, "valid choice"),
        ({}, "not one of"),
    ],
)
def test_bad_input_is_named(guest_client, fields, cause):
    page = guest_client.post(URL, fields)
    assert page.status_code == 422
    assert cause in text_of(page)


def test_during_a_break_a_player_can_read_rotate_verify_and_export(guest_client, guest):
    url = deal(guest).get_absolute_url()
    start_break(guest_client)
    assert [answer.status_code for answer in try_dealing(guest_client, guest)] == [403, 403]
    assert "on a break until" in text_of(guest_client.get("/baccarat"))
    guest_client.post(
        "/fairness", {"client_seed": "x", "next_server_seed_hash": active_seed_pair(guest).next_server_seed_hash}
    )
    assert "matches" in text_of(guest_client.get(guest_client.get(url).context["verify_url"]))
    assert b'"type": "deal"' in b"".join(guest_client.get("/bets/export").streaming_content)


@pytest.mark.parametrize("length", ["day", "ever"])
def test_no_new_player_starts_in_that_browser(guest_client, length):
    start_break(guest_client, length)
    guest_client.post("/account/delete", {"understood": "on"})
    assert "I am 18" not in text_of(guest_client.get("/baccarat"))
    assert guest_client.post("/baccarat/confirm-age").status_code == 403
    assert (
        guest_client.post("/api/guests", {"adult": True}, content_type="application/json").json()["code"] == "on_break"
    )
    assert not Player.objects.exists()
    guest_client.post("/account/sign-up", {"username": "Ana", "password": "correct horse battery"})
    assert guest_client.post("/baccarat/confirm-age").status_code == 403


@pytest.mark.parametrize("mistypes_first", [False, True])
def test_an_old_page_changes_only_the_limit_that_was_edited(guest_client, mistypes_first):
    fields = form_with(guest_client.get(URL), "Save limits")[1]
    set_limits(guest_client, loss="50")
    if mistypes_first:
        fields = form_with(set_limits(guest_client, **fields | {"wagers": "lots"}), "Save limits")[1]
    page = set_limits(guest_client, **fields | {"wagers": "100"})
    assert "Limit on wagers: 100.00 a day . Limit on loss: 50.00 a day . Most" in text_of(page)
    fields = form_with(page, "Save limits")[1]
    assert "neither limit" in text_of(set_limits(guest_client, **fields))
    assert "50.00 a day . It ends on" in text_of(
        set_limits(guest_client, **fields | {"loss": "", "form_key": "another"})
    )


def test_a_second_break_says_what_it_changed(guest_client):
    said = [text_of(start_break(guest_client, length)) for length in ("week", "day", "ever")]
    assert "Your break has begun. You are on a break until" in said[0]
    assert "Nothing has changed: you are already on a longer break." in said[1]
    assert "now lasts longer. You have excluded yourself" in said[2]
    assert ["Lengthen the break" in text for text in said] == [True, True, False]


def test_an_earlier_players_break_is_not_called_this_ones(guest_client):
    start_break(guest_client)
    guest_client.post("/account/delete", {"understood": "on"})
    guest_client.force_login(set_up_player())
    shown = text_of(guest_client.get(URL))
    assert "Someone who played in this browser is on a break" in shown
    assert "You are on a break" not in shown


def test_the_account_page_shows_limits_before_api_tokens(guest_client):
    shown = text_of(guest_client.get("/account"))
    assert shown.index("Limit on") < shown.index("API tokens")


@pytest.mark.parametrize("path", ["/account", "/responsible-play"])
def test_a_break_and_a_suspension_are_shown(guest, guest_client, path):
    def shown():
        page = guest_client.get(path).text
        return "You are on a break until" in page, "The staff suspended this account." in page

    assert shown() == (False, False)
    start_break(guest_client)
    assert shown() == (True, False)
    Player.objects.filter(pk=guest.pk).update(is_suspended=True)
    assert shown() == (True, True)
