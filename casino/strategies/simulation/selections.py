"""The selections of `casino.strategies.selections`, for many runs at once."""

import numpy as np

from casino.baccarat.roads import DERIVED_ROADS
from casino.baccarat.spots import Spot
from casino.baccarat.tableau import Winner
from casino.strategies.rules import MAX_PATTERN_LENGTH
from casino.strategies.selections import After, Cycle, Named, Road, Selection, Winners
from casino.strategies.simulation import Array
from casino.strategies.simulation.endings import WINNER_CODES

PLAYER, BANKER = WINNER_CODES[Winner.PLAYER], WINNER_CODES[Winner.BANKER]
_CODE_OF = str.maketrans({"P": str(PLAYER), "B": str(BANKER)})
_SIDE_CODES = {None: 0, Spot.PLAYER: PLAYER, Spot.BANKER: BANKER}


class ManyWinners:
    """Each run's winners so far, and the side that a selection makes of them."""

    def __init__(self, selection: Selection, runs: int) -> None:
        self._selection = selection
        # The latest winners take two bits each, the newest lowest.
        self.latest, self._count = np.zeros((2, runs), np.int32)
        # These are the lengths of the latest streaks, newest first, as far back as a road looks. 0 is no streak.
        depth = DERIVED_ROADS[selection.name] + 2 if isinstance(selection, Road) else 0
        self._streaks = np.zeros((depth, runs), np.int32)
        if isinstance(selection, Cycle):
            self._sides = np.array([int(letter.translate(_CODE_OF)) for letter in selection.letters])
        elif isinstance(selection, Named):
            # These look back two winners at most, so ask the definition about every such ending.
            self._sides = np.zeros(4**2, np.int32)
            for letters in ("P", "B", "PP", "PB", "BP", "BB"):
                self._sides[_code(letters)] = _SIDE_CODES[selection.side(Winners(letters))]

    def add(self, winners: Array) -> None:
        decided = winners > 0
        if len(streaks := self._streaks):
            switched = decided & (winners != self.latest & 3)
            streaks[1:] += (streaks[:-1] - streaks[1:]) * switched
            streaks[0] = streaks[0] * ~switched + decided
        self._count += decided
        self.latest = (self.latest << 2 * decided.view(np.int8) | winners) & 4**MAX_PATTERN_LENGTH - 1

    def forget(self, runs: Array) -> None:
        self.latest[runs] = self._count[runs] = self._streaks[:, runs] = 0

    def end_with(self, pattern: str) -> Array:
        found: Array = self.latest & 4 ** len(pattern) - 1 == _code(pattern)
        return found

    def sides(self) -> Array:
        """Return the code of the side that each run backs, or 0 where it sits out."""
        match self._selection:
            case After(patterns):
                sides = np.zeros_like(self.latest)
                for pattern, side in patterns:
                    sides[self.end_with(pattern)] = _SIDE_CODES[side]
                return sides
            case Road():
                return self._road_sides()
            case Cycle():
                return self._sides.take(self._count % len(self._sides))
        return self._sides.take(self.latest & 4**2 - 1)

    def _road_sides(self) -> Array:
        length, previous, earlier, before_earlier = (self._streaks[place] for place in (0, 1, -2, -1))
        is_new = length == 1
        has_mark = (before_earlier > 0) | (~is_new & (earlier > 0))
        was_red = (is_new & (previous == before_earlier)) | (~is_new & (earlier != length - 1))
        last = self.latest & 3
        sides: Array = (last ^ ((earlier != length) != was_red) * np.int32(PLAYER ^ BANKER)) * has_mark
        return sides


def _code(pattern: str) -> int:
    return int(pattern.translate(_CODE_OF), 4)
