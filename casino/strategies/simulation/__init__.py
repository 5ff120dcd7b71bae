"""Thousands of pretend runs, stepped together with NumPy. Each array has one entry for each run.

No seed of a player's is used and no Coin moves. Tests hold every run to `casino.strategies.plans.Run`, deal for deal.
"""

from typing import Any

from numpy.typing import NDArray

Array = NDArray[Any]
