from collections import Counter
from math import sqrt

import pytest

from casino.baccarat.odds import table_odds
from casino.baccarat.outcome import outcome_of
from casino.baccarat.payouts import prices_for
from casino.baccarat.shoe import ShoeState
from casino.baccarat.tableau import play_hands
from casino.baccarat.tables import TABLES
from ganbate.refusals import RefusalError
from tests.support import vectors
from tests.support.cards import SHOE_TABLES

SHOE = TABLES["classic"].shoe
HANDS = vectors.load("shoes")


def test_every_hand_of_the_vectors_has_its_cards_and_prices():
    for vector in HANDS:
        before = ShoeState(**vector["shoe"] | {"burn_card": None})
        cards, state = SHOE.draw(before, vector["server_seed"], vector["client_seed"], vector["nonce"])
        hands = play_hands(cards)
        assert state._asdict() == vector["shoe"]
        assert ([*hands.player.cards], [*hands.banker.cards]) == (vector["player"], vector["banker"])
        outcome = outcome_of(hands, "suit")
        assert {slug: prices_for(table, outcome) for slug, table in SHOE_TABLES.items()} == vector["hundredths"]


def hands_dealt(server_seed, count):
    """Yield each hand of one shoe after another, with the state before it."""
    state = SHOE.new()
    for nonce in range(count):
        cards, state = SHOE.draw(state, server_seed, "ganbate", nonce)
        yield state, (hands := play_hands(cards))
        state = SHOE.after(state, hands)


def test_each_state_follows_from_the_hand_before():
    states = [state._asdict() for state, _hands in hands_dealt("a" * 64, 120)]
    assert [states[vector["nonce"]] for vector in HANDS] == [vector["shoe"] for vector in HANDS]


def assert_chances_hold(outcomes, unseen=""):
    count = outcomes.total()
    for table in SHOE_TABLES.values():
        for spot, odds in table_odds(table, unseen).spots.items():
            wins = sum(times for outcome, times in outcomes.items() if prices_for(table, outcome)[spot] > 100)
            assert abs(wins - count * odds.wins) <= 4 * sqrt(count * odds.wins * (1 - odds.wins)), (table.slug, spot)


def test_a_million_hands_win_as_often_as_they_were_counted_to():
    assert_chances_hold(Counter(outcome_of(hands, "suit") for _state, hands in hands_dealt("million", 1_000_000)))


def test_hands_from_the_end_of_a_shoe_follow_its_own_chances_and_not_a_whole_shoes():
    late = ShoeState(**HANDS[80]["shoe"])
    drawn = (SHOE.draw(late, "late", "ganbate", nonce)[0] for nonce in range(20_000))
    outcomes = Counter(outcome_of(play_hands(cards), "suit") for cards in drawn)
    assert_chances_hold(outcomes, late.unseen)
    with pytest.raises(AssertionError):
        assert_chances_hold(outcomes)


@pytest.mark.parametrize("typed", ["", "8" * 52, f' "{"8" * 52}" ', "８" * 52, "8888888888888 \n" * 4])
def test_unseen_cards_are_read_as_people_paste_them(typed):
    assert SHOE.read_unseen(typed) == "8" * 52


@pytest.mark.parametrize(
    ("typed", "cause"),
    [("8" * 51, "this has 51"), ("9" + "8" * 51, "8 of each"), ("x" * 52, "digits alone"), ("0" * 51 + "8", "than 12")],
)
def test_unseen_cards_that_no_shoe_could_hold_are_refused(typed, cause):
    with pytest.raises(RefusalError, match=cause):
        SHOE.read_unseen(typed)
