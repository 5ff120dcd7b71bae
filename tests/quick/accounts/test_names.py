from importlib import import_module

import pytest
from django.apps import apps
from django.db import connection

from ganbate.accounts.models import Player
from ganbate.accounts.names import name_key, read_name
from ganbate.refusals import RefusalError
from tests.support.accounts import sign_up

PASSWORD = "correct horse battery"
SCOTLAND = "\U0001f3f4\U000e0067\U000e0062\U000e0073\U000e0063\U000e0074\U000e007f"


@pytest.mark.parametrize(
    "name",
    [
        "ㅋㅋㅠㅠ",
        "Ｍｅｉ",
        "علی\u200cرضا",
        "👩\u200d💻 Bo",
        "Mei ❤\ufe0f",
        "1\ufe0f\u20e3",
        "葛\U000e0100城",
        f"Ian {SCOTLAND}",
    ],
)
def test_a_name_is_kept_as_typed(name):
    assert read_name(name) == name


@pytest.mark.parametrize(
    "typed",
    [
        "\u200bMei",
        "Mei\u200b",
        "Mei\ufe0f",
        "Mei\u034f",
        "\ufeff Mei \u2060",
        "Mei\u3164",
        "\u202aMei\u202c",
        "Mei\u2800",
    ],
)
def test_what_cannot_be_seen_around_a_name_is_trimmed(typed):
    assert (read_name(typed), name_key(typed)) == ("Mei", "mei")


@pytest.mark.parametrize("typed", ["\u3164", "\uffa0\u115f", "\u200b", "\u2800", "\ufe0f", "\ufdfa" * 8])
def test_a_name_that_draws_nothing_or_folds_too_long_is_refused(typed):
    with pytest.raises(RefusalError, match="1 to 32 characters"):
        read_name(typed)


@pytest.mark.parametrize(("typed", "code"), [("M\u034fei", "034F"), ("Me\ufe0fi", "FE0F"), ("4\ufe0f2", "FE0F")])
def test_an_invisible_character_inside_a_word_is_named(typed, code):
    with pytest.raises(RefusalError, match=code):
        read_name(typed)


def signs_in_as(client, typed):
    client.logout()
    client.post("/account/sign-in", {"username": typed, "password": PASSWORD})
    return int(client.session.get("_auth_user_id", 0))


@pytest.mark.django_db
def test_an_account_keeps_its_korean_letters_and_a_pasted_name_signs_in(client):
    player = sign_up(name="ㅋㅋㅠㅠ", password=PASSWORD)
    player.full_clean(exclude=["username"])
    assert (player.username, signs_in_as(client, "\u200bㅋㅋㅠㅠ ")) == ("ㅋㅋㅠㅠ", player.pk)


@pytest.mark.django_db
def test_accounts_that_were_stored_with_invisible_characters_still_sign_in(client):
    stored = {}
    for number, name in enumerate(["Mei", "Mei\ufe0f", "Bo\u034f", "\u1160"]):
        stored[name] = sign_up(name=f"Player {number}", password=PASSWORD).pk
        Player.objects.filter(pk=stored[name]).update(username=name, name_key=name.lower())
    import_module("ganbate.accounts.migrations.0006_fold_name_keys").fold_name_keys(apps, connection.schema_editor())
    for player in Player.objects.all():
        player.save()
    assert {name: signs_in_as(client, name) for name in stored} == stored
    assert (signs_in_as(client, "\u3164"), signs_in_as(client, "bo")) == (stored["\u1160"], stored["Bo\u034f"])
    with pytest.raises(RefusalError, match="taken"):
        sign_up(name="Bo", password=PASSWORD)
