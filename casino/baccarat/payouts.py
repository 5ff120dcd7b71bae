"""What wagers are paid."""

from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from casino.baccarat.outcome import Outcome, outcome_of
from casino.baccarat.spots import Spot
from casino.baccarat.table import Table
from casino.baccarat.tableau import Hands
from casino.baccarat.wagers import Wager


class PaidWager(NamedTuple):
    spot: Spot
    stake_cents: int
    payout_cents: int


def payout_cents(stake_cents: int, price_hundredths: int) -> int:
    """Return what one spot pays, rounded down to a cent by itself."""
    return stake_cents * price_hundredths // 100


def pay_wagers(table: Table, hands: Hands, wagers: Sequence[Wager]) -> tuple[PaidWager, ...]:
    prices = prices_for(table, outcome_of(hands, table.perfect_by))
    return tuple([PaidWager(spot, cents, payout_cents(cents, prices[spot])) for spot, cents in wagers])


@lru_cache(maxsize=16384)
def prices_for(table: Table, outcome: Outcome) -> dict[Spot, int]:
    """Return what each of the table's spots pays on an outcome, in hundredths."""
    return {spot: rule.hundredths_for(outcome) for spot, rule in table.spots.items()}
