"""Small Big Roads that show how a derived road gets its next mark. A test compares them with the table's script."""

from dataclasses import dataclass
from typing import NamedTuple

from ganbate.i18n.words import gettext_noop

_ROWS = 3
_RUNS_BACK = {"big_eye_boy": 1, "small_road": 2, "cockroach_pig": 3}


class Cell(NamedTuple):
    winner: str  # "B" or "P", or "" in an empty cell.
    is_compared: bool
    is_newest: bool


@dataclass(frozen=True, slots=True)
class RoadPicture:
    road: str
    runs: tuple[int, ...]  # Each column's length. The first is Banker's, and the last ends with the newest result.
    caption: str

    @property
    def _compared(self) -> list[set[tuple[int, int]]]:
        """The two parts of the Big Road that decide the mark, each a set of (column, row)."""
        column, row, back = len(self.runs) - 1, self.runs[-1] - 1, _RUNS_BACK[self.road]
        if row:
            return [{(column - back, row - 1)}, {(column - back, row)}]
        return [{(each, depth) for depth in range(self.runs[each])} for each in (column - 1 - back, column - 1)]

    @property
    def mark(self) -> str:
        """The new mark: "r" for red if the two compared parts hold equally many rings, and otherwise "b" for blue."""
        first, second = (sum(row < self.runs[column] for column, row in part) for part in self._compared)
        return "r" if first == second else "b"

    @property
    def columns(self) -> list[list[Cell]]:
        compared, newest = set().union(*self._compared), (len(self.runs) - 1, self.runs[-1] - 1)
        return [
            [
                Cell("BP"[column % 2] if row < length else "", (column, row) in compared, (column, row) == newest)
                for row in range(_ROWS)
            ]
            for column, length in enumerate(self.runs)
        ]


ROAD_PICTURES = {
    "run_goes_on": (
        RoadPicture("big_eye_boy", (3, 3), gettext_noop("Both cells are filled: red.")),
        RoadPicture("big_eye_boy", (2, 3), gettext_noop("Only one is filled: blue.")),
        RoadPicture("big_eye_boy", (1, 3), gettext_noop("Both are empty: red.")),
    ),
    "run_starts": (
        RoadPicture("big_eye_boy", (2, 2, 1), gettext_noop("The runs are equally long: red.")),
        RoadPicture("big_eye_boy", (3, 2, 1), gettext_noop("One run is longer: blue.")),
    ),
    "further_back": (
        RoadPicture("big_eye_boy", (2, 3, 2, 3), gettext_noop("Big Eye Boy looks one column back: a blue ring.")),
        RoadPicture("small_road", (2, 3, 2, 3), gettext_noop("The Small Road looks two back: a red dot.")),
        RoadPicture("cockroach_pig", (2, 3, 2, 3), gettext_noop("The Cockroach Pig looks three back: a blue slash.")),
    ),
}
