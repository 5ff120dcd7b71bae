from collections import Counter
from fractions import Fraction

from hypothesis import given
from hypothesis import strategies as st

from casino.baccarat.cards import card_name, value_of
from casino.baccarat.narration import narrate
from casino.baccarat.outcome import outcome_of
from casino.baccarat.payouts import pay_wagers
from casino.baccarat.rebate import with_rebate
from casino.baccarat.tableau import play_hands
from casino.baccarat.tables import ALL_SPOTS, TABLES
from casino.baccarat.wagers import MAX_STAKE_CENTS, Wager
from fairness import stream
from fairness.seeds import MAX_NONCE
from tests.support.cards import draw_cards

tables = st.sampled_from(list(TABLES.values()))
six_cards = st.lists(st.integers(0, 51), min_size=6, max_size=6)
numbers = st.lists(st.integers(0, 2**32 - 1) | st.sampled_from([0, 2**32 - 1]), min_size=6, max_size=6)
layouts = st.dictionaries(st.sampled_from(ALL_SPOTS), st.integers(0, MAX_STAKE_CENTS), min_size=1)


@given(numbers, st.sampled_from([6, 7, 52, 416]))
def test_the_sparse_draw_equals_one_from_a_whole_shoe(stream_numbers, size):
    shoe, expected = list(range(size)), []
    for taken, number in enumerate(stream_numbers):
        index = int(Fraction(number, 2**32) * (size - taken))
        expected.append(shoe[index])
        shoe[index] = shoe[size - 1 - taken]
    assert [draw.item for draw in stream.draw(stream_numbers, size)] == expected


@given(tables, st.text(), st.text(min_size=1), st.integers(0, MAX_NONCE))
def test_no_card_comes_more_often_than_the_shoe_holds_it(table, server_seed, client_seed, nonce):
    cards = draw_cards(table, server_seed, client_seed, nonce)
    assert len(cards) == 6
    assert set(cards) <= set(range(52))
    assert max(Counter(cards).values()) <= table.shoe.decks


def test_a_ninth_number_comes_from_the_next_cursor():
    ninth = int.from_bytes(stream.block("key", "seed", 3, cursor=1)[:4])
    assert stream.numbers("key", "seed", 3, 9) == [*stream.numbers("key", "seed", 3, 8), ninth]


@given(six_cards)
def test_each_card_can_go_to_one_hand_only(cards):
    hands = play_hands(cards)
    assert hands.player.cards in (tuple(cards[0:3:2]), tuple(cards[0::2]))
    assert hands.banker.cards in (tuple(cards[1:4:2]), tuple(cards[1::2]))
    assert hands.player.points == sum(map(value_of, hands.player.cards)) % 10
    if hands.player.natural or hands.banker.natural:
        assert len(hands.player.cards) == len(hands.banker.cards) == 2


@given(tables, six_cards, layouts)
def test_each_spot_pays_by_itself_and_rounds_down(table, cards, layout):
    hands = play_hands(cards)
    for paid in pay_wagers(table, hands, [Wager(*wager) for wager in layout.items() if wager[0] in table.spots]):
        exact = Fraction(
            paid.stake_cents * table.spots[paid.spot].hundredths_for(outcome_of(hands, table.perfect_by)), 100
        )
        assert type(paid.payout_cents) is int
        assert 0 <= exact - paid.payout_cents < 1


@given(st.integers(0, 40 * MAX_STAKE_CENTS))
def test_the_rebate_rounds_down(cents):
    assert 0 <= Fraction(cents * 100, 99) - with_rebate(cents) < 1


@given(six_cards, six_cards)
def test_no_line_depends_on_a_card_that_is_not_yet_shown(cards, other_cards):
    beats = narrate(play_hands(cards))
    shown = set()
    for count, beat in enumerate(beats, start=1):
        if beat.card is not None:
            shown.add(beat.position * 2 + (beat.side == "banker"))
            assert card_name(beat.card) in beat.line
        changed = [cards[index] if index in shown else other_cards[index] for index in range(6)]
        assert narrate(play_hands(changed))[:count] == beats[:count]
