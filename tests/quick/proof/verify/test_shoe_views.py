"""/verify and /api/verify at a table with a running shoe."""

from urllib.parse import parse_qsl, urlsplit

import pytest

from casino.baccarat.tables import TABLES
from fairness.seed_pairs import rotate_seed_pair
from tests.support.html import attributes, text_of
from tests.support.play import deal

pytestmark = pytest.mark.django_db

SEEDS = {"server_seed": "a" * 64, "client_seed": "ganbate", "nonce": "2"}


@pytest.fixture
def two_hands(guest):
    for _hand in range(2):
        deal(guest, table=TABLES["classic"], banker=100)
    rotate_seed_pair(player=guest, client_seed="next")
    return list(guest.deals.order_by("pk"))


def query_of(dealt):
    return dict(parse_qsl(urlsplit(dealt.verify_url).query))


def test_a_verify_link_redeals_its_hand_and_burn_card(client, two_hands):
    for dealt, burnt in zip(two_hands, ([str(two_hands[0].burn_card)], []), strict=True):
        page, answer = client.get(dealt.verify_url), client.get("/api/verify", query_of(dealt)).json()
        cards = [*dealt.hands.player.cards, *dealt.hands.banker.cards]
        assert attributes(page, "data-card")[: len(cards)] == [str(card) for card in cards]
        assert attributes(page, "data-burn-card") == burnt
        assert f"from a shoe of {sum(map(int, dealt.unseen))}" in text_of(page)
        expected = {"cards": dealt.cards, "unseen": dealt.unseen, "burn_card": dealt.burn_card, "warnings": []}
        assert {name: answer[name] for name in expected} == expected


def test_a_hand_checked_against_another_shoe_is_warned_of(client, two_hands):
    query = query_of(two_hands[1]) | {"unseen": ""}
    assert f"give these: {two_hands[1].unseen}" in text_of(client.get("/verify", query))
    assert client.get("/api/verify", query).json()["unseen"] == "8" * 52


def test_a_fresh_table_says_nothing_of_a_shoe(client):
    assert not {"unseen", "burn_card"} & set(client.get("/api/verify", SEEDS).json())


@pytest.mark.parametrize(
    ("table", "unseen", "cause"),
    [
        ("classic", "8" * 51, "this has 51"),
        ("classic", "9" * 52, "holds 8 of each card"),
        ("classic", "x" * 52, "digits alone"),
        ("classic", "0" * 52, "add up to less"),
        ("eight-deck", "8" * 52, "every hand from a whole shoe"),
    ],
)
@pytest.mark.parametrize("path", ["/verify", "/api/verify"])
def test_bad_unseen_cards_are_refused_with_the_cause(client, path, table, unseen, cause):
    answer = client.get(path, SEEDS | {"table": table, "unseen": unseen})
    assert (answer.status_code, cause in answer.text) == (422, True)
