"""Exact odds, counted through the tableau and the paytables that settle real deals."""

from collections.abc import Mapping
from dataclasses import dataclass
from fractions import Fraction
from functools import lru_cache

from casino.baccarat.cards import DECK_SIZE
from casino.baccarat.rebate import REBATE_FACTOR
from casino.baccarat.shoe_counts import ways_by_price, ways_by_winner
from casino.baccarat.spots import STAKE_BACK_HUNDREDTHS, Spot
from casino.baccarat.table import Table
from casino.baccarat.tableau import Winner


@dataclass(frozen=True, slots=True)
class SpotOdds:
    spot: Spot
    # The chance of getting anything back, pushes included, and of getting more than the stake.
    returns: Fraction
    wins: Fraction
    rtp: Fraction
    best_hundredths: int

    @property
    def edge(self) -> Fraction:
        return 1 - self.rtp

    @property
    def rebated_rtp(self) -> Fraction:
        """The mean return with the rebate, before rounding down to a cent."""
        return self.rtp * REBATE_FACTOR

    @property
    def rebated_edge(self) -> Fraction:
        return 1 - self.rebated_rtp


@dataclass(frozen=True, slots=True)
class TableOdds:
    table: Table
    outcomes: Mapping[Winner, Fraction]
    spots: Mapping[Spot, SpotOdds]


@lru_cache(maxsize=64)
def table_odds(table: Table, unseen: str = "") -> TableOdds:
    """Return the odds of the next hand from these unseen cards, or from a whole shoe."""
    unseen = unseen or str(table.shoe.decks) * DECK_SIZE
    by_winner = ways_by_winner(unseen)
    total = sum(by_winner.values())
    outcomes = {winner: Fraction(ways, total) for winner, ways in by_winner.items()}
    return TableOdds(table, outcomes, {spot: spot_odds(table, spot, unseen) for spot in table.spots})


def spot_odds(table: Table, spot: Spot, unseen: str) -> SpotOdds:
    by_price = ways_by_price(table, spot, unseen)
    total = sum(by_price.values())
    return SpotOdds(
        spot,
        returns=Fraction(total - by_price.get(0, 0), total),
        wins=Fraction(sum(ways for price, ways in by_price.items() if price > STAKE_BACK_HUNDREDTHS), total),
        rtp=Fraction(sum(price * ways for price, ways in by_price.items()), total * 100),
        best_hundredths=max(by_price),
    )
