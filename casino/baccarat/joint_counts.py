"""Counts a whole shoe's deals by points and pairs at once, for wagers that rise and fall together."""

from collections import Counter, defaultdict
from collections.abc import Mapping
from functools import cache
from itertools import combinations_with_replacement, repeat

from casino.baccarat.cards import DECK_SIZE, value_of
from casino.baccarat.outcome import Likeness, Outcome, Pairing, pairing_of
from casino.baccarat.tableau import endings_after

# These are the values of a hand's first two cards, lower first.
_Values = tuple[int, int]
_Ending = tuple[int, int, int, int]


@cache
def outcome_ways(decks: int, perfect_by: Likeness) -> Mapping[Outcome, int]:
    """Count how many of the ordered draws of six cards from a whole shoe give each outcome."""
    shoe = Counter(value_of(card) for card in range(DECK_SIZE) for _ in range(decks))
    # For each kind of opening, this holds the ways to every two values that cards five and six can have.
    tallies: dict[tuple[Pairing, Pairing, int, int], list[int]] = {}
    for (player, banker), openings in _opening_ways(decks, perfect_by).items():
        left = [shoe[value] for value in range(10)]
        for value in (*player, *banker):
            left[value] -= 1
        last_two = [fifths * sixths for fifths in left for sixths in left]
        last_two[::11] = [
            count * (count - 1) for count in left
        ]  # These are the cases in which both have the same value.
        for pairings, count in openings.items():
            key = (*pairings, sum(player) % 10, sum(banker) % 10)
            tallies[key] = [
                so_far + count * ways for so_far, ways in zip(tallies.get(key, repeat(0)), last_two, strict=False)
            ]
    by_outcome: defaultdict[tuple[_Ending, Pairing, Pairing], int] = defaultdict(int)
    for (player_pairing, banker_pairing, player_points, banker_points), tally in tallies.items():
        for ending, ways in zip(endings_after(player_points, banker_points), tally, strict=True):
            by_outcome[ending, player_pairing, banker_pairing] += ways
    return {Outcome(*key[0], *key[1:]): ways for key, ways in by_outcome.items() if ways}


def _opening_ways(
    decks: int, perfect_by: Likeness
) -> dict[tuple[_Values, _Values], dict[tuple[Pairing, Pairing], int]]:
    """Count the first four cards by each hand's values and pairing."""
    kinds: defaultdict[tuple[_Values, Pairing], list[tuple[int, int]]] = defaultdict(list)
    for first, second in combinations_with_replacement(range(DECK_SIZE), 2):
        low, high = sorted((value_of(first), value_of(second)))
        if first != second or decks > 1:
            kinds[(low, high), pairing_of(first, second, perfect_by)].append((first, second))

    def ways_to_draw(hands: list[tuple[int, int]], copies: list[int]) -> int:
        return sum([copies[a] * (copies[a] - 1 if a == b else 2 * copies[b]) for a, b in hands])

    ways: defaultdict[tuple[_Values, _Values], dict[tuple[Pairing, Pairing], int]] = defaultdict(dict)
    for (player_values, player_pairing), player_hands in kinds.items():
        copies = [decks] * DECK_SIZE
        player_ways = ways_to_draw(player_hands, copies)
        # Hands of one kind leave Banker the same chances, so the first stands for them all.
        for card in player_hands[0]:
            copies[card] -= 1
        for (banker_values, banker_pairing), banker_hands in kinds.items():
            if count := player_ways * ways_to_draw(banker_hands, copies):
                ways[player_values, banker_values][player_pairing, banker_pairing] = count
    return ways
