"""Thousands of pretend runs, stepped together with NumPy. Each array has one entry for each run.

No seed of a player's is used and no Coin moves. Tests check each deal against `casino.strategies.plans.Run`.
"""

from typing import Any

from numpy.typing import NDArray

Array = NDArray[Any]
