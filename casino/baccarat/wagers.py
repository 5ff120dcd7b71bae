"""The nine spots, and what may be staked on them."""

from collections.abc import Sequence
from enum import StrEnum
from typing import NamedTuple

from ganbate.money import format_coins
from ganbate.refusals import RefusalError

MAX_STAKE_CENTS = 100_000_00
# The table's own minimum for a whole deal. The API has none.
MIN_FELT_CENTS = 1_00


class Spot(StrEnum):
    PLAYER = "player"
    BANKER = "banker"
    TIE = "tie"
    PLAYER_PAIR = "player_pair"
    BANKER_PAIR = "banker_pair"
    EITHER_PAIR = "either_pair"
    PERFECT_PAIR = "perfect_pair"
    PLAYER_BONUS = "player_bonus"
    BANKER_BONUS = "banker_bonus"

    @property
    def label(self) -> str:
        return _LABELS[self]


_LABELS = {
    Spot.PLAYER: "Player",
    Spot.BANKER: "Banker",
    Spot.TIE: "Tie",
    Spot.PLAYER_PAIR: "P Pair",
    Spot.BANKER_PAIR: "B Pair",
    Spot.EITHER_PAIR: "Either Pair",
    Spot.PERFECT_PAIR: "Perfect Pair",
    Spot.PLAYER_BONUS: "P Bonus",
    Spot.BANKER_BONUS: "B Bonus",
}


class Wager(NamedTuple):
    spot: Spot
    stake_cents: int


def total_stake_cents(wagers: Sequence[Wager]) -> int:
    return sum(wager.stake_cents for wager in wagers)


def check_wagers(wagers: Sequence[Wager]) -> None:
    """Refuse a layout that no table takes, whatever the balance."""
    if not 1 <= len(wagers) <= len(Spot):
        raise RefusalError("wager_count", f"A deal takes 1 to {len(Spot)} wagers, not {len(wagers)}.")
    covered: set[Spot] = set()
    for spot, stake_cents in wagers:
        if spot in covered:
            raise repeated_spot(spot)
        covered.add(spot)
        if type(stake_cents) is not int or not 0 <= stake_cents <= MAX_STAKE_CENTS:
            raise RefusalError(
                "invalid_stake",
                f"{spot.label}: a stake is from 0 to {format_coins(MAX_STAKE_CENTS)} Coins, in whole cents.",
            )
    if {Spot.PLAYER, Spot.BANKER} <= covered:
        raise RefusalError("player_and_banker", "Back Player or Banker, not both.")


def repeated_spot(spot: Spot) -> RefusalError:
    return RefusalError("repeated_spot", f"{spot.label} has more than one wager. Each spot takes one.")
