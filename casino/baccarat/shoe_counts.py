"""Counts, for any unseen cards, the ordered draws of six cards that give each price of a spot.

Only the cards' values decide a spot on points, and six values make just 5,005 multisets. The orders of each multiset
that give each price are counted once. A shoe then only has to weigh the multisets. A spot on pairs has closed forms.
"""

from collections.abc import Mapping
from functools import cache, lru_cache
from itertools import combinations_with_replacement, cycle, product
from math import perm
from operator import add, mul

import numpy as np
from numpy.typing import NDArray

from casino.baccarat.cards import DECK_SIZE, value_of
from casino.baccarat.outcome import Likeness, Outcome, Pairing
from casino.baccarat.shoe import CARDS_PER_DEAL
from casino.baccarat.spots import Spot
from casino.baccarat.table import Table
from casino.baccarat.tableau import Winner, endings_after

Counts = NDArray[np.int64]
_VALUES = 10
_HALF = _VALUES // 2
_BASE = CARDS_PER_DEAL + 1
_CARDS_BY_VALUE = np.array(
    [[value_of(card) == value for card in range(DECK_SIZE)] for value in range(_VALUES)], np.int64
)
# This is the number of ways to draw k of n cards in order, for any n that a value can have in nine decks.
_ORDERED_DRAWS = np.array([[perm(n, k) for k in range(_BASE)] for n in range(16 * 9 + 1)], np.int64)
_pairs_among = _ORDERED_DRAWS[:, 2].tolist().__getitem__
_DIGIT_VALUES = bytes.maketrans(b"0123456789", bytes(range(10)))
_PAIRINGS = list(product(Pairing, repeat=2))


def ways_by_price(table: Table, spot: Spot, unseen: str) -> Mapping[int, int]:
    """Return the ways to each price in hundredths, 0 included. They add up to all the ordered draws of six cards."""
    if prices := _prices_of_pairings(table, spot):
        ways: dict[int, int] = {}
        for price, count in zip(prices, _pairing_ways(unseen, table.perfect_by).values(), strict=True):
            ways[price] = ways.get(price, 0) + count
        return ways
    prices, orders = _orders_by_price(table, spot)
    return dict(zip(prices, np.einsum("ij,j", orders, _weights(unseen)).tolist(), strict=True))


def ways_by_winner(unseen: str) -> dict[Winner, int]:
    return dict(zip(Winner, (_orders_by_winner() @ _weights(unseen)).tolist(), strict=True))


@cache
def _multisets() -> tuple[Counts, Counts, Counts, Counts]:
    """Return the multisets as sorted codes, in which a digit in base 7 counts the cards of each value.

    A code's lower and upper five digits take only 462 forms, so a shoe weighs those and multiplies two for each code.
    The other three arrays are the digits of those forms, and the form of each code's lower and upper half.
    """
    multisets = combinations_with_replacement(range(_VALUES), CARDS_PER_DEAL)
    codes = np.array(sorted(sum(_BASE**value for value in values) for values in multisets))
    halves, lower = np.unique(codes % _BASE**_HALF, return_inverse=True)
    digits = np.array([halves // _BASE**place % _BASE for place in range(_HALF)])
    return codes, digits + _BASE * np.arange(_HALF)[:, None], lower, np.searchsorted(halves, codes // _BASE**_HALF)


@lru_cache(maxsize=16)
def _weights(unseen: str) -> Counts:
    """Return, for each multiset, the ways to draw its values from the unseen cards in one given order."""
    _codes, digits, lower, upper = _multisets()
    by_value = _CARDS_BY_VALUE @ (np.frombuffer(unseen.encode(), np.uint8) - ord("0"))
    low, high = _ORDERED_DRAWS[by_value].reshape(2, -1).take(digits, axis=1).prod(axis=1)
    weights: Counts = low.take(lower) * high.take(upper)
    return weights


@cache
def _orders_by_outcome() -> tuple[list[Outcome], Counts]:
    """Return every outcome on points, and how many orders of each multiset end in it."""
    codes = _multisets()[0]
    # These are the codes of two values, in the order of `endings_after`.
    two = np.array([_BASE**first + _BASE**second for first, second in product(range(_VALUES), repeat=2)])
    points = np.array([sum(values) % 10 for values in product(range(_VALUES), repeat=2)])
    outcomes: dict[Outcome, int] = {}
    cells = []
    for player, banker in product(range(10), repeat=2):
        rows = [outcomes.setdefault(Outcome(*ending), len(outcomes)) for ending in endings_after(player, banker)]
        openings = np.add.outer(two[points == player], two[points == banker]).ravel()
        cells.append(np.searchsorted(codes, np.add.outer(openings, two)) + np.array(rows) * len(codes))
    orders = np.bincount(np.ravel(cells), minlength=len(outcomes) * len(codes))
    return list(outcomes), orders.reshape(len(outcomes), len(codes)).astype(np.int16)


@cache
def _orders_by_winner() -> Counts:
    outcomes, orders = _orders_by_outcome()
    winners = np.array([outcome.winner for outcome in outcomes])
    return np.array([orders[winners == winner.value].sum(axis=0, dtype=np.int64) for winner in Winner])


@cache
def _orders_by_price(table: Table, spot: Spot) -> tuple[list[int], Counts]:
    outcomes, orders = _orders_by_outcome()
    paid = np.array([table.spots[spot].hundredths_for(outcome) for outcome in outcomes])
    prices = sorted(set(paid.tolist()))
    return prices, np.array([orders[paid == price].sum(axis=0, dtype=np.int64) for price in prices])


@cache
def _prices_of_pairings(table: Table, spot: Spot) -> list[int]:
    """Return a spot's price for each of `_PAIRINGS`, or nothing for a spot on points."""
    rule = table.spots[spot]
    return [rule.hundredths_for(Outcome(0, 0, 2, 2, *pairings)) for pairings in _PAIRINGS if rule.is_on_pairs]


@lru_cache(maxsize=16)
def _pairing_ways(unseen: str, perfect_by: Likeness) -> dict[tuple[Pairing, Pairing], int]:
    """Count the draws by Player's pairing and Banker's."""
    # A run asks before every hand, so the sums go through `map`, which is several times as fast as a loop.
    counts = unseen.encode().translate(_DIGIT_VALUES)
    spades, hearts, diamonds, clubs = counts[:13], counts[13:26], counts[26:39], counts[39:]
    black, red = list(map(add, spades, clubs)), list(map(add, hearts, diamonds))
    ranks, alike = list(map(add, black, red)), counts if perfect_by == "suit" else black + red
    perfects_by_kind = list(map(_pairs_among, alike))
    cards, pairs, perfects = sum(ranks), sum(map(_pairs_among, ranks)), sum(perfects_by_kind)
    # Taking two of n cards that would pair leaves 4n − 6 fewer ordered pairs among them.
    both_pairs = pairs * (pairs + 6) - 4 * sum(map(mul, map(_pairs_among, ranks), ranks))
    both_perfect = perfects * (perfects + 6) - 4 * sum(map(mul, perfects_by_kind, alike))
    perfect_and_pair = perfects * (pairs + 6) - 4 * sum(map(mul, perfects_by_kind, cycle(ranks)))
    any_second, any_thirds = perm(cards - 2, 2), perm(cards - 4, 2)
    # This counts the openings in which each hand has at least that pairing.
    at_least = [
        [perm(cards, 4), pairs * any_second, perfects * any_second, 0],
        [pairs * any_second, both_pairs, perfect_and_pair, 0],
        [perfects * any_second, perfect_and_pair, both_perfect, 0],
        [0, 0, 0, 0],
    ]
    return {
        (player, banker): any_thirds
        * (
            at_least[player][banker]
            - at_least[player + 1][banker]
            - at_least[player][banker + 1]
            + at_least[player + 1][banker + 1]
        )
        for player, banker in _PAIRINGS
    }
