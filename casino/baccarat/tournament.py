"""The arithmetic of a tournament. static/js/rooms/tournament/rules.js works out the same in the browser."""

from collections.abc import Sequence

FEWEST_HANDS, MOST_HANDS = 5, 80
STARTING_CHIPS_CENTS = 10_000_00
# Each hand costs at least this much, so that a leader cannot win by sitting out.
LEAST_A_HAND_CENTS = 100_00


def chips_after(chips_cents: int, stake_cents: int, payout_cents: int) -> int:
    """Return a seat's chips after a hand. A seat that staked too little loses the rest of the least stake."""
    return max(0, chips_cents + payout_cents - max(stake_cents, LEAST_A_HAND_CENTS))


def places_of(chips_cents: Sequence[int]) -> list[int]:
    """Return the place of each amount. Equal amounts share a place, so two firsts are followed by a third."""
    return [1 + sum(other > own for other in chips_cents) for own in chips_cents]
