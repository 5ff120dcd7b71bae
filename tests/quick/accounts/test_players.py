import pytest
from django.contrib.auth.backends import ModelBackend
from django.core.management import call_command

from ganbate.accounts import tokens
from ganbate.accounts.models import ApiToken
from ganbate.accounts.wallets import top_up
from ganbate.refusals import RefusalError
from tests.support.accounts import sign_up
from tests.support.play import assert_books_hold, balance, deal, set_balance

pytestmark = pytest.mark.django_db


def test_starting_coins_are_a_ledger_entry(guest):
    assert list(guest.ledger.values_list("kind", "amount_cents")) == [("welcome", 1_000_000)]


@pytest.mark.parametrize("cents", [0, 99_999])
def test_a_low_balance_tops_up(guest, cents):
    set_balance(guest, cents)
    assert top_up(player=guest).balance_cents == balance(guest) == 1_000_000
    assert_books_hold(guest)


def test_a_thousand_coins_do_not(guest):
    set_balance(guest, 100_000)
    with pytest.raises(RefusalError, match=r"below 1,000\.00"):
        top_up(player=guest)
    assert balance(guest) == 100_000


def test_someone_who_has_not_confirmed_their_age_cannot_deal():
    with pytest.raises(RefusalError, match="18"):
        deal(sign_up(name="Ana", password="x"))


@pytest.mark.parametrize("twin", ["zoë straße", "ZOË STRASSE", "Zoe\u0308 Straße", " Ｚoë\u00a0 Straße "])
def test_case_and_unicode_form_make_no_new_name(twin):
    member = sign_up(name="Zoë Straße", password="secret")
    with pytest.raises(RefusalError, match="taken"):
        sign_up(name=twin, password="other")
    assert ModelBackend().authenticate(None, username=twin, password="secret") == member


@pytest.mark.parametrize("name", ["", "x" * 33, "Guest-1", "a\u202eb", "---"])
def test_unusable_names(name):
    with pytest.raises(RefusalError) as refusal:
        sign_up(name=name, password="secret")
    assert refusal.value.code == "invalid_name"


def test_a_guest_signs_up_once(guest):
    sign_up(name="Ana", password="first", guest=guest)
    with pytest.raises(RefusalError, match="already"):
        sign_up(name="Ben", password="second", guest=guest)
    assert ModelBackend().authenticate(None, username="Ana", password="first") == guest


def test_tokens_are_stored_hashed_and_limited(guest):
    made = [tokens.create_token(player=guest, label="bot") for _ in range(tokens.MAX_TOKENS)]
    assert tokens.player_with_token(made[0]) == guest
    assert made[0][4:20] not in str(list(ApiToken.objects.values()))
    with pytest.raises(RefusalError, match="Revoke one"):
        tokens.create_token(player=guest, label="one more")


def test_the_migrations_match_the_models(capsys):
    call_command("makemigrations", check=True, dry_run=True)
    assert "No changes" in capsys.readouterr().out
