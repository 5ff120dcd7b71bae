"""Each of the six positions should hold each of the 52 cards equally often."""

from collections import Counter

import pytest

from casino.baccarat.cards import DECK_SIZE
from casino.baccarat.tables.single_deck import TABLE as SINGLE_DECK
from fairness import stream
from tests.support.cards import FRESH_TABLES, draw_cards

DEALS_PER_CARD = 500
# With 51 degrees of freedom, an even draw falls outside each bound about once in 10,000 samples.
TOO_EVEN, TOO_UNEVEN = 21.6, 97.4


def chi_squares(table):
    deals = [
        draw_cards(table, stream.commitment(str(pair)), "evenness", nonce)
        for pair in range(DECK_SIZE)
        for nonce in range(DEALS_PER_CARD)
    ]
    return [
        sum((counts[card] - DEALS_PER_CARD) ** 2 for card in range(DECK_SIZE)) / DEALS_PER_CARD
        for counts in map(Counter, zip(*deals, strict=True))
    ]


@pytest.mark.parametrize("table", FRESH_TABLES.values(), ids=FRESH_TABLES)
def test_every_position_is_even(table):
    scores = chi_squares(table)
    assert [TOO_EVEN < score < TOO_UNEVEN for score in scores] == [True] * 6, scores


def test_a_draw_from_one_byte_would_be_caught(monkeypatch):
    numbers = stream.numbers
    monkeypatch.setattr(stream, "numbers", lambda *seeds: [number & 0xFF000000 for number in numbers(*seeds)])
    assert max(chi_squares(SINGLE_DECK)) > TOO_UNEVEN
