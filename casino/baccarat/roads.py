"""Where each mark of the five roads goes. Outcomes are the letters B, P and T, oldest first.

The table draws its live roads with `static/js/felt/roads/roads.js`. Both are tested against the same vectors.
"""

from collections.abc import Sequence
from itertools import groupby
from typing import NamedTuple

ROWS = 6
# Each derived road looks this many runs back.
DERIVED_ROADS = {"big_eye_boy": 1, "small_road": 2, "cockroach_pig": 3}


class Cell(NamedTuple):
    col: int
    row: int
    mark: str
    ties: int = 0


def bead_plate(outcomes: str) -> list[Cell]:
    return [Cell(index // ROWS, index % ROWS, mark) for index, mark in enumerate(outcomes)]


def big_road(outcomes: str) -> list[Cell]:
    """A tie takes no cell. It is counted on the latest one, or on the first if no side has won yet."""
    cells = _lay_out_runs(outcomes.replace("T", ""))
    if not cells:
        return [Cell(0, 0, "T", len(outcomes))] if outcomes else []
    leading, *ties = (len(gap) for gap in outcomes.replace("P", "B").split("B"))
    ties[0] += leading
    return [cell._replace(ties=count) for cell, count in zip(cells, ties, strict=True)]


def derived_road(outcomes: str, back: int) -> list[Cell]:
    """The marks are "r" for red, where the Big Road repeats itself, and "b" for blue."""
    lengths = [len(list(run)) for _, run in groupby(outcomes.replace("T", ""))]
    marks = []
    for run, length in enumerate(lengths):
        if run > back:
            marks.append("r" if lengths[run - 1] == lengths[run - 1 - back] else "b")
        if run >= back:
            marks += ["b" if lengths[run - back] == depth else "r" for depth in range(1, length)]
    return _lay_out_runs(marks)


def _lay_out_runs(marks: Sequence[str]) -> list[Cell]:
    """A run goes down a column, and turns right for good at the bottom or above a taken cell."""
    cells: dict[tuple[int, int], Cell] = {}
    start = 0
    for mark, run in groupby(marks):
        while (start, 0) in cells:
            start += 1
        col, row, turned = start, 0, False
        for _ in run:
            cells[col, row] = Cell(col, row, mark)
            turned = turned or row == ROWS - 1 or (col, row + 1) in cells
            col, row = (col + 1, row) if turned else (col, row + 1)
    return list(cells.values())
