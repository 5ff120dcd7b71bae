"""What is known of a table's columns, and how to get at the cells of its rows."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from enum import StrEnum

from casino.strategies.recorded import words
from ganbate.i18n.words import gettext as _
from ganbate.refusals import excerpt

_UNMARKED = ("", "0", "-", "false", "no", "n")


class Shape(StrEnum):
    HAND_TO_A_ROW = "hands"
    SHOE_TO_A_ROW = "rows"
    SHOE_TO_A_COLUMN = "columns"
    # Each side has a column, and each row has a mark in one of them.
    TALLY = "tally"


@dataclass
class Columns:
    delimiter: str
    # The lines up to this one are titles and headings.
    heading_line: int
    # These are empty if the table has none.
    headings: list[str]
    width: int
    shape: Shape = Shape.HAND_TO_A_ROW
    # The rest are places in a row, from 0.
    winners: list[int] = field(default_factory=list)
    shoe: int | None = None
    hand: int | None = None
    table: int | None = None
    seat: int | None = None
    streak: int | None = None

    def name(self, place: int) -> str:
        heading = self.headings[place] if self.headings else ""
        return excerpt(heading) if heading else _("column %(number)s") % {"number": place + 1}

    def headed(self, pattern: str) -> list[int]:
        return [place for place, heading in enumerate(self.headings) if matches(pattern, heading)]


def matches(pattern: str, text: str) -> bool:
    return bool(re.fullmatch(pattern, text, re.IGNORECASE))


def tidy(row: list[str]) -> list[str]:
    """Return a row without the spaces around its cells, or the empty cells at its end."""
    cells = [cell.strip() for cell in row]
    while cells and not cells[-1]:
        cells.pop()
    return cells


def cell(row: Sequence[str], place: int | None) -> str:
    return row[place] if place is not None and place < len(row) else ""


def is_marked(text: str) -> bool:
    return text.lower() not in _UNMARKED


def is_title(row: Sequence[str]) -> bool:
    """Say whether a row is a shoe's name alone, or a rule drawn across the table."""
    return matches(rf"(?:{words.SHOE_LABEL}):?|[-=:+ ]++", " ".join(row))
