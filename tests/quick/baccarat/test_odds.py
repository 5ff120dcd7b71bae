from dataclasses import replace
from fractions import Fraction
from math import perm

import pytest

from casino.baccarat.odds import outcome_ways, table_odds
from casino.baccarat.tables import SINGLE_DECK, TABLES
from tests.support import vectors

each_table = pytest.mark.parametrize("table", TABLES.values(), ids=list(TABLES))


@each_table
def test_the_odds_equal_the_vectors(table):
    odds = table_odds(table)
    assert {
        "outcomes": {winner: str(chance) for winner, chance in odds.outcomes.items()},
        "spots": {spot: {"returns": str(of.returns), "rtp": str(of.rtp)} for spot, of in odds.spots.items()},
    } == vectors.load("odds")[table.slug]


@each_table
def test_every_draw_is_counted_once(table):
    assert sum(outcome_ways(table).values()) == perm(table.shoe_size, 6)


@each_table
def test_no_spot_gains_even_with_the_rebate(table):
    assert max(spot.rebated_rtp for spot in table_odds(table).spots.values()) <= 1


def test_the_odds_follow_the_prices():
    assert table_odds(replace(SINGLE_DECK, pair_hundredths=1200)).spots["player_pair"].rtp == Fraction(12, 17)
