"""The 95% margin of a mean over runs, which is given only where it holds.

The usual margin, 1.96 standard errors, trusts the runs to show all the spread there is. Under Martingale they may not:
if none met a disaster, they all look like small, steady wins.
"""

from math import ceil, sqrt

import numpy as np

from casino.strategies.simulation import Array

_Z_95 = 1.96
# By Cochran's rule, a mean is near enough normal after 25 × skewness² runs. It takes more to judge the skewness.
_FEWEST_RUNS, _RUNS_FOR_SKEW = 200, 25
# The risk must be spread over this many runs.
_RISKY_RUNS = 100


def mean_margin_cents(by_run_cents: Array, risks: Array) -> int | None:
    """Return the margin of the mean, or None. A run's risk is the sum of its squared stakes.

    The risks show a disaster that was staked and happened not to come, which the results cannot.
    """
    runs, spread = len(by_run_cents), float(by_run_cents.std())
    if not spread:
        return None
    skewness = float(np.mean(((by_run_cents - by_run_cents.mean()) / spread) ** 3))
    # If all the runs that carry risk carried the same, this would be their number.
    risky_runs = float(risks.sum() ** 2 / np.square(risks).sum())
    if runs < _FEWEST_RUNS + _RUNS_FOR_SKEW * skewness**2 or risky_runs < _RISKY_RUNS:
        return None
    # Skewed results make the interval lopsided. This is its longer arm, from the first term of the Edgeworth expansion.
    standard_errors = _Z_95 + abs(skewness) * (2 * _Z_95**2 + 1) / (6 * sqrt(runs))
    return ceil(standard_errors * spread / sqrt(runs))
