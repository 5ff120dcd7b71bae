"""Thousands of pretend runs, stepped together with NumPy. Each array has one entry for each run.

No seed of a player's is used and no Coin moves. Tests check each deal against `casino.strategies.plans.Run`.
"""

from typing import Any

import numpy as np
from numpy.typing import NDArray

Array = NDArray[Any]
# Some of the runs are given as a mask, or as their indices. These are the indices of none.
NO_RUNS: Array = np.zeros(0, np.intp)
