"""What it would take to profit from a count that wins: the bankroll, and the hours.

A counter's net is treated as a random walk, with the mean and the spread of a simulated shoe at each step.
"""

from math import ceil, floor, log, log10
from statistics import NormalDist
from typing import NamedTuple

from casino.strategies.simulation.results import Result
from casino.strategies.units import units_and_coins

# This is the chance of ever losing the bankroll, and of still being behind after the hours.
_RISK = 0.05


class Winnings(NamedTuple):
    shoe_gain: str
    shoe_swing: str
    bankroll: str
    hours: int  # A shoe takes about an hour.


def needed(gain: float, swing: float) -> tuple[int, int]:
    """Return the bankroll and the number of shoes, from a shoe's mean net and its standard deviation."""
    bankroll = swing**2 * log(1 / _RISK) / (2 * gain)
    shoes = (NormalDist().inv_cdf(1 - _RISK) * swing / gain) ** 2
    return _two_figures(bankroll), _two_figures(shoes)


def _two_figures(number: float) -> int:
    """Round up, since more figures would be more than the estimate knows."""
    step: int = 10 ** max(floor(log10(number)) - 1, 0)
    return ceil(number / step) * step


def winnings_of(result: Result, unit_cents: int) -> Winnings | None:
    gain_cents, swing_cents = -result.shoe_cost_cents, float(result.shoe_nets_cents.std())
    if gain_cents <= 0 or not swing_cents:
        return None
    bankroll_units, shoes = needed(gain_cents / unit_cents, swing_cents / unit_cents)
    amounts = gain_cents, round(swing_cents / unit_cents) * unit_cents or swing_cents, bankroll_units * unit_cents
    gain, swing, bankroll = (units_and_coins(cents, unit_cents) for cents in amounts)
    return Winnings(gain, swing, bankroll, shoes)
