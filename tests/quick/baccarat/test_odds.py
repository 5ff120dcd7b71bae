from collections import Counter
from fractions import Fraction
from math import perm

import pytest

from casino.baccarat.joint_counts import outcome_ways
from casino.baccarat.odds import table_odds
from casino.baccarat.payouts import prices_for
from casino.baccarat.shoe_counts import ways_by_price
from casino.baccarat.spots import pays, side_spot
from casino.baccarat.tables import TABLES
from tests.support import vectors
from tests.support.cards import FRESH_TABLES

# These are the published edges of a whole shoe, in percent.
EDGES = {
    "classic": {"player": "1.2351", "banker": "1.0579", "tie": "14.3596"},
    "no-commission": {
        "banker": "1.4581",
        "lucky_six": "16.6836",
        "small_six": "14.3325",
        "big_six": "15.2533",
        "lucky_seven": "18.2961",
    },
    "dragon-panda": {
        "banker": "1.0183",
        "dragon_seven": "7.6113",
        "panda_eight": "10.1876",
        "small": "5.2829",
        "big": "4.3457",
    },
}


def as_text(odds):
    return {spot: {"returns": str(of.returns), "rtp": str(of.rtp)} for spot, of in odds.spots.items()}


@pytest.mark.parametrize("slug", FRESH_TABLES)
def test_the_odds_equal_the_vectors(slug):
    odds = table_odds(TABLES[slug])
    outcomes = {winner: str(chance) for winner, chance in odds.outcomes.items()}
    assert {"outcomes": outcomes, "spots": as_text(odds)} == vectors.load("odds")[slug]


@pytest.mark.parametrize("vector", vectors.load("shoe-odds"))
def test_the_odds_of_a_shoe_at_any_depth_equal_the_vectors(vector):
    assert as_text(table_odds(TABLES[vector["table"]], vector["unseen"])) == vector["spots"]


@pytest.mark.parametrize("slug", EDGES)
def test_a_whole_shoe_has_the_published_edges(slug):
    spots = table_odds(TABLES[slug]).spots
    assert {spot: round(spots[spot].edge * 100, 4) for spot in EDGES[slug]} == {
        spot: Fraction(edge) for spot, edge in EDGES[slug].items()
    }


@pytest.mark.parametrize("table", TABLES.values(), ids=TABLES)
def test_the_two_ways_of_counting_agree_and_count_every_draw_once(table):
    joint = outcome_ways(table.shoe.decks, table.perfect_by)
    assert sum(joint.values()) == perm(table.shoe.size, 6)
    for spot in table.spots:
        by_price = Counter()
        for outcome, ways in joint.items():
            by_price[prices_for(table, outcome)[spot]] += ways
        assert by_price == Counter(ways_by_price(table, spot, str(table.shoe.decks) * 52))


@pytest.mark.parametrize("table", TABLES.values(), ids=TABLES)
def test_no_spot_gains_from_a_whole_shoe_even_with_the_rebate(table):
    assert max(spot.rebated_rtp for spot in table_odds(table).spots.values()) <= 1


def test_a_spot_whose_odds_cannot_be_counted_is_refused():
    with pytest.raises(ValueError, match="both pairs and points"):
        side_spot("winning_pair", "", "F", "", pays(900, winner="player", player_pair=True))
