"""Reading the rows of a table, once it is known what its columns hold."""

import csv
from collections.abc import Generator, Iterator
from dataclasses import dataclass, field
from itertools import islice

from casino.strategies.recorded.findings import LONGEST_REAL_SHOE, Aside, Findings, unreadable
from casino.strategies.recorded.layout import Columns, Shape, cell, is_marked, is_title, tidy
from casino.strategies.recorded.lines import (
    SHOE_END,
    ask_about_numbers,
    plain_results,
    read_line,
    stray_cause,
)
from ganbate.i18n.words import gettext as _
from ganbate.refusals import excerpt

_CELLS_A_STEP = 500
_MOST_REMEMBERED = 1000


@dataclass(slots=True)
class _Shoe:
    name: str = ""
    last_hand: int | None = None
    winners: list[str] = field(default_factory=list)


class Rows:
    def __init__(self, columns: Columns, found: Findings) -> None:
        self._columns, self._found = columns, found
        self._shoes: list[_Shoe] = []
        # Rows from several tables may be mixed, as in Ganbate's own export. This holds the shoe under way at each.
        self._open: dict[object, _Shoe] = {}
        # A table may be sorted by hand, so that a shoe goes on after rows of other shoes.
        self._named: dict[tuple[object, str], _Shoe] = {}
        self._plain_cells = {"": ""}
        self._sides = {place: plain_results(cell(columns.headings, place)) for place in columns.winners}
        self._line = self._cells_read = 0
        self._last_streak = ""

    def read(self, lines: Iterator[str]) -> Generator[None, None, None]:
        columns, found = self._columns, self._found
        for number, title in enumerate(islice(lines, columns.heading_line), start=1):
            if title.strip(f"{columns.delimiter} \n"):
                found.set_aside(Aside.HEADING, number, title)
        reader = csv.reader(lines, delimiter=columns.delimiter, skipinitialspace=True, strict=True)
        self._line = columns.heading_line + 1
        try:
            for cells in reader:
                yield from self._take(tidy(cells))
                self._line = columns.heading_line + reader.line_num + 1
                self._cells_read += len(cells) + 1
                if self._cells_read > _CELLS_A_STEP:
                    self._cells_read = 0
                    yield
        except csv.Error:
            raise unreadable(self._line, _("A quotation mark is out of place, or a cell is too long.")) from None
        for shoe in self._shoes:
            found.add_shoe("".join(shoe.winners), shoe.name)

    def _take(self, row: list[str]) -> Generator[None, None, None]:
        columns = self._columns
        has_winner = cell(row, columns.winners[0]) and cell(row, columns.winners[0]) in self._plain_cells
        if row == columns.headings or not (has_winner or (row and not is_title(row))):
            if row:
                self._found.set_aside(Aside.HEADING, self._line, " ".join(row))
            if columns.shoe is None:
                self._open.clear()
        elif len(row) > columns.width:
            cause = _("It has more cells than the table has columns: %(text)s is left over.")
            raise unreadable(self._line, cause % {"text": excerpt(row[-1])})
        elif columns.shape is Shape.SHOE_TO_A_COLUMN:
            for place in columns.winners:
                if winners := (yield from self._winners_in(cell(row, place))):
                    (self._open.get(place) or self._start_shoe(place, cell(columns.headings, place))).winners.append(
                        winners
                    )
        elif columns.shape is Shape.SHOE_TO_A_ROW:
            shoe = self._start_shoe(None, "" if 0 in columns.winners else row[0])
            for place in columns.winners:
                shoe.winners.append((yield from self._winners_in(cell(row, place))))
            if not any(shoe.winners):
                raise self._no_winner()
        elif columns.shape is Shape.TALLY:
            marked = [side for place, side in self._sides.items() if is_marked(cell(row, place))]
            if len(marked) != 1:
                raise unreadable(self._line, _("Exactly one side must be marked as the winner."))
            self._found.count_hands(self._line, 1)
            self._shoe_of(row).winners.append(marked[0])
        else:
            winners = yield from self._winners_in(text := cell(row, columns.winners[0]))
            if not winners:
                raise self._no_winner()
            if len(winners) > 1 and not any(map(str.isdigit, text)):
                raise unreadable(self._line, _("It holds several results, but the lines around it hold one each."))
            self._shoe_of(row).winners.append(winners if columns.streak is None else self._repeated(winners, row))

    def _no_winner(self) -> Exception:
        cause = _("There is no winner under %(column)s.") % {"column": self._columns.name(self._columns.winners[0])}
        return unreadable(self._line, cause)

    def _winners_in(self, text: str) -> Generator[None, None, str]:
        if (winners := self._plain_cells.get(text)) is None:
            line = yield from read_line(text, self._line, self._found)
            if line.stray or line.label or SHOE_END in line.winners.strip(SHOE_END):
                raise unreadable(self._line, stray_cause(text, is_alone=True))
            winners = line.winners.strip(SHOE_END)
            streak = winners[0] if line.has_streaks and line.entries == 1 else ""
            if streak and streak == self._last_streak:
                ask_about_numbers(text, self._line, self._found)
            self._last_streak = streak
            if line.is_plain and len(self._plain_cells) < _MOST_REMEMBERED:
                self._plain_cells[text] = winners
        self._found.count_hands(self._line, len(winners))
        return winners

    def _repeated(self, winners: str, row: list[str]) -> str:
        text = cell(row, self._columns.streak)
        if len(winners) > 1 or not 1 <= (length := _whole_number(text) or 0) <= LONGEST_REAL_SHOE:
            cause = _("%(text)s is no streak. A streak has 1 to %(most)s hands.")
            raise unreadable(self._line, cause % {"text": excerpt(text), "most": LONGEST_REAL_SHOE})
        self._found.count_hands(self._line, length - 1)
        return winners * length

    def _shoe_of(self, row: list[str]) -> _Shoe:
        """Return the shoe that a hand belongs to. A new one starts where its name changes or its hands count afresh."""
        columns = self._columns
        name, hand = cell(row, columns.shoe), _whole_number(cell(row, columns.hand))
        is_in_room = bool(cell(row, columns.seat))
        shoe = self._open.get(table := (cell(row, columns.table), is_in_room))
        if not shoe or (name and name != shoe.name):
            earlier = self._named.get((table, name)) if name else None
            goes_on = earlier and earlier.last_hand is not None and hand == earlier.last_hand + 1
            shoe = earlier if earlier and goes_on else self._start_shoe(table, name)
            self._open[table] = self._named[table, name] = shoe
        elif hand is not None and shoe.last_hand is not None:
            if hand > shoe.last_hand + 1:
                self._found.set_aside(Aside.GAP, self._line, str(hand))
            elif hand <= shoe.last_hand:
                # A player may have joined the next room in the middle of its shoe.
                if hand > 1 and not is_in_room:
                    cause = _("Hand %(hand)s comes after hand %(last)s. Put the rows in order, oldest first.")
                    raise unreadable(self._line, cause % {"hand": hand, "last": shoe.last_hand})
                shoe = self._start_shoe(table, shoe.name)
        shoe.last_hand = hand
        return shoe

    def _start_shoe(self, key: object, name: str = "") -> _Shoe:
        self._shoes.append(shoe := _Shoe(name))
        self._found.check_shoe_count(len(self._shoes))
        self._open[key] = shoe
        return shoe


def _whole_number(text: str) -> int | None:
    return int(text) if text.isdecimal() and len(text) < 20 else None
