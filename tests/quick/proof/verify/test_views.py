import pytest
from django.urls import reverse

from casino.baccarat.tables.eight_deck import TABLE as EIGHT_DECK
from fairness import vault
from fairness.seed_pairs import active_seed_pair, rotate_seed_pair
from fairness.stream import commitment
from tests.support.html import attributes, field_value, text_of
from tests.support.play import deal

pytestmark = pytest.mark.django_db

SEED = "a" * 64
WORKED = {"server_seed": SEED, "client_seed": "ganbate", "nonce": "2"}


@pytest.fixture
def verify(client):
    return lambda **changes: client.get("/verify", WORKED | changes)


def finding(page):
    return attributes(page, "data-seed-check")[0]


def test_three_values_show_every_step(verify):
    page = verify()
    assert attributes(page, "data-card")[:6] == ["16", "37", "50", "6", "29", "24"]
    assert (attributes(page, "data-verdict"), finding(page)) == (["player"], "unknown")
    for step in (commitment(SEED), "ganbate:2:0", "0.13691554 48 6 50 Player", "not an 8: Banker draws", "5 to 3"):
        assert step in text_of(page)


def test_an_unused_fifth_card_is_said_to_be(verify):
    assert "Unused" in text_of(verify(nonce="0"))


def test_a_commitment_matches_or_does_not(verify, settings):
    settings.CONTACT = "help@ganbate.example"
    assert finding(verify(server_seed_hash=commitment(SEED))) == "matches"
    wrong = verify(server_seed_hash="0" * 64)
    assert finding(wrong) == "does_not_match"
    assert "tell the operator: help@ganbate.example" in text_of(wrong)


def test_pasted_values_give_the_same_result(verify):
    pasted = verify(
        server_seed=f' "{SEED.upper()}"\r\n',
        server_seed_hash=f"'{commitment(SEED).upper()}' ",
        client_seed=" ganbate\n",
        nonce=" ٢ ",
    )
    assert (finding(pasted), attributes(pasted, "data-card")) == ("matches", attributes(verify(), "data-card"))


def test_only_a_retired_seed_is_known_here(verify, guest):
    seed, dealt = vault.read_seeds(guest).active, deal(guest, table=EIGHT_DECK)
    asked = {"server_seed": seed, "client_seed": dealt.pair.client_seed, "nonce": "0", "table": "eight-deck"}
    assert finding(verify(**asked)) == "unknown"
    rotate_seed_pair(player=guest, client_seed="next")
    page = verify(**asked)
    assert (finding(page), page.context["found"].cards, page.context["found"].warnings) == ("matches", dealt.cards, [])
    for slip, warning in (
        ("table", "Choose “Eight decks”"),
        ("nonce", "before it reached"),
        ("client_seed", "different"),
    ):
        assert warning in text_of(verify(**asked | {slip: "" if slip == "table" else "7"}))


def test_a_hash_pasted_as_the_seed_is_explained(verify, guest):
    seed_pair = active_seed_pair(guest)
    for asked in (
        {"server_seed": seed_pair.server_seed_hash.upper()},
        {"server_seed": seed_pair.next_server_seed_hash},
        {"server_seed": "b" * 64, "server_seed_hash": "b" * 64},
    ):
        assert "is a commitment: the hash of a seed" in text_of(verify(**asked))
    assert "Swap them" in text_of(verify(server_seed=commitment(SEED), server_seed_hash=SEED))


def test_a_seed_of_another_shape_is_computed_with_a_warning(verify):
    shown = text_of(verify(server_seed="<Hello> "))
    assert commitment("<Hello> ") in shown
    assert "exactly as typed, the spaces around it included" in shown


@pytest.mark.parametrize(
    ("field", "typed", "message"),
    [
        ("nonce", str(2**53), "too large"),
        ("nonce", "", "Enter a whole number"),
        ("server_seed", "x" * 257, "at most 256"),
        ("client_seed", "", "1 to 64"),
        ("server_seed_hash", "abc", "this one has 3"),
        ("table", "six-deck", "no such table"),
        ("game", "dice", "only game"),
    ],
)
def test_bad_input_is_named_and_the_rest_kept(verify, field, typed, message):
    page = verify(**{field: typed})
    assert (page.status_code, attributes(page, "data-card")) == (422, [])
    assert message in text_of(page)
    assert field_value(page, "client_seed") == ("" if field == "client_seed" else "ganbate")


def test_the_largest_nonce(verify):
    assert "ganbate:9007199254740991:0" in verify(nonce=str(2**53 - 1)).text


@pytest.mark.parametrize(("language", "has_catalogue"), [("en", False), ("zh-Hant", True)])
def test_the_offline_verifier_comes_in_the_downloaders_language(client, language, has_catalogue):
    page = client.get(reverse("offline-verifier"), headers={"Accept-Language": language}).text
    assert f'<html lang="{language}">' in page
    assert ("django.catalog" in page) == has_catalogue
    assert page.count("</script>") == 1 + has_catalogue
