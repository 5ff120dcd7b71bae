"""Shoes written as in a notebook: a shoe to a line, a hand to a line, or several lines under a heading."""

import re
from collections.abc import Generator, Iterable
from difflib import get_close_matches
from itertools import chain, zip_longest

from casino.strategies.recorded import words
from casino.strategies.recorded.findings import LONGEST_REAL_SHOE, Aside, Findings, unreadable
from casino.strategies.recorded.lines import (
    SHOE_END,
    Line,
    ask_about_numbers,
    read_line,
    resembles_results,
    stray_cause,
)
from ganbate.i18n.words import gettext as _

_LINES_A_STEP = 200
_LONGEST_HEADING = 300
_HALF_A_SHOE = 40
_BEAD_PLATE_ROWS = 6
_FEWEST_STREAKS = 6
_ONE_LETTER = {letter: Line(letter.upper(), 1) for letter in "BPTbpt"}
_SHOE = re.compile(f"[^{SHOE_END}]++")
_TOTALS = re.compile(words.TOTALS, re.IGNORECASE)
_NOTHING = re.compile(f"[{words.SEPARATORS}{words.QUOTES}*~]*+")


class _Block:
    """The lines between two headings or blank lines."""

    def __init__(self, name: str = "", *, is_one_shoe: bool = False) -> None:
        self.name, self.is_one_shoe = name, is_one_shoe
        self.lines: list[str] = []
        # These are the labels of the lines that may be whole shoes, by their places in `lines`.
        self.labels: dict[int, str] = {}
        self.last = Line()
        self.marks_ends = False
        self.single_entries = 0
        self.first_longer_line = 0

    def add(self, line: Line, line_number: int) -> None:
        if line.label and line.entries > 1:
            self.labels[len(self.lines)] = line.label
        self.lines.append(line.winners)
        self.last = line
        self.marks_ends |= SHOE_END in line.winners
        if line.entries == 1:
            self.single_entries += 1
        else:
            self.first_longer_line = self.first_longer_line or line_number


class Notebook:
    def __init__(self, found: Findings) -> None:
        self._found = found
        self._block = _Block()
        self._has_title = False
        # These blocks were read as a shoe to a line, though each could be one shoe. Each is a range of `found.shoes`.
        self._maybe_wrapped: list[range] = []

    def read(self, texts: Iterable[str]) -> Generator[None, None, None]:
        for number, text in enumerate(map(str.strip, texts), start=1):
            if number % _LINES_A_STEP == 0:
                yield
            if line := _ONE_LETTER.get(text):
                self._add(line, number, text)
            elif _NOTHING.fullmatch(text):
                if self._block.lines:
                    yield from self._start_block()
            elif _TOTALS.match(text):
                self._found.set_aside(Aside.TOTAL, number, text)
            elif text.startswith(("# ", "##", "//")) and self._is_remark(text):
                self._found.set_aside(Aside.HEADING, number, text)
                yield from self._start_block()
            else:
                yield from self._take((yield from read_line(text, number, self._found)), number, text)
        yield from self._start_block()
        self._settle_wrapping()

    def _take(self, line: Line, number: int, text: str) -> Generator[None, None, None]:
        if line.stray or not (line.winners or line.says_end or line.has_totals):
            if not self._is_heading(line, text):
                raise unreadable(number, stray_cause(line.stray or text))
            self._has_title |= not self._found.hands
            self._found.set_aside(Aside.HEADING, number, text)
            if line.starts_shoe or self._block.lines or not self._block.is_one_shoe:
                yield from self._start_block(text, is_one_shoe=line.starts_shoe)
            return
        if line.label:
            self._found.set_aside(Aside.LABEL, number, line.label)
        last = self._block.last
        counts_afresh = line.entries == 1 and line.number in (0, 1) and (last.number or 0) > (line.number or 0)
        is_named = line.starts_shoe or (line.label and line.entries > 1 and self._block.is_one_shoe and not line.number)
        if counts_afresh or (is_named and line.label != last.label and line.number in (None, 0, 1)):
            yield from self._start_block(line.label * line.starts_shoe, is_one_shoe=line.starts_shoe)
        if line.winners:
            self._add(line, number, text)
        if line.says_end:
            yield from self._start_block()

    def _add(self, line: Line, number: int, text: str) -> None:
        last = self._block.last
        if line.has_streaks and last.has_streaks and line.entries == 1 and last.winners[0] == line.winners[0]:
            ask_about_numbers(text, number, self._found)
        self._found.count_hands(number, len(line.winners) - line.winners.count(SHOE_END))
        self._block.add(line, number)
        if line.entries > 1 and not (self._block.is_one_shoe or self._block.marks_ends):
            # Such lines are whole shoes, so too many can be refused without reading the rest.
            self._found.check_shoe_count(len(self._block.lines) - self._block.single_entries)

    def _is_remark(self, text: str) -> bool:
        return not resembles_results(text[:_LONGEST_HEADING].lstrip("#/"))

    def _is_heading(self, line: Line, text: str) -> bool:
        """Say whether a line that is not results may be passed over. A slip of the finger must never be."""
        if line.label and not line.stray:
            # Among numbered hands, a number alone is a hand whose winner is missing.
            is_worded = line.label[0].isalpha() and self._block.last.number is None
            return line.number is None or line.starts_shoe or is_worded
        if re.fullmatch(words.OTHER_HEADING, text, re.IGNORECASE):
            return True
        rest = text.removeprefix(line.label)
        if len(text) > _LONGEST_HEADING or resembles_results(rest):
            return False
        if line.label:
            return line.starts_shoe or line.number is None
        is_slip = len(text) < 2 or get_close_matches(text.lower(), ("banker", "player", "tie"), cutoff=0.75)
        has_its_place = not self._found.hands or (self._has_title and not self._block.lines)
        return has_its_place and not is_slip

    def _start_block(self, name: str = "", *, is_one_shoe: bool = False) -> Generator[None, None, None]:
        """Turn the lines so far into shoes."""
        block, self._block = self._block, _Block(name, is_one_shoe=is_one_shoe)
        found, lines = self._found, block.lines
        shoes: Iterable[str] = lines
        if block.marks_ends or block.is_one_shoe or block.single_entries == len(lines):
            shoes = (shoe[0] for shoe in _SHOE.finditer("".join(lines)))
        elif block.single_entries > max(2, len(lines) // 2) and not _are_streaks(lines):
            cause = _("It holds several results, but the lines around it hold one each.")
            raise unreadable(block.first_longer_line, cause)
        elif len(lines) > 1 and (sum(map(len, lines)) <= LONGEST_REAL_SHOE or _are_streaks(lines)):
            self._maybe_wrapped.append(range(len(found.shoes), len(found.shoes) + len(lines)))
        labels = block.labels if shoes is lines else {}
        for place, shoe in enumerate(shoes):
            found.add_shoe(shoe, labels.get(place, block.name))
            if place % _LINES_A_STEP == _LINES_A_STEP - 1:
                yield

    def _settle_wrapping(self) -> None:
        """Where a block of lines looks like one shoe, ask whether that is what it is."""
        shoes = self._found.shoes
        blocks = {block: shoes[block.start : block.stop] for block in self._maybe_wrapped}
        full = [lines for lines in blocks.values() if sum(map(len, lines)) >= _HALF_A_SHOE]
        has_plate = any(map(_fills_a_bead_plate, full))
        if len(full) < 2 and not has_plate and not any(map(_are_streaks, blocks.values())):
            return
        options = {"shoes": _("Each line is a shoe"), "wrapped": _("Each group of lines is a shoe")}
        if has_plate:
            options["bead_plate"] = _("Each group is a bead plate, read down its columns")
        if (answer := self._found.ask("lines", _("Where does a shoe end?"), options)) != "shoes":
            for block, lines in reversed(blocks.items()):
                parts = chain(*zip_longest(*lines, fillvalue="")) if answer == "bead_plate" else lines
                shoes[block.start : block.stop] = ["".join(parts)]
                del self._found.names[block.start + 1 : block.stop]


def _fills_a_bead_plate(lines: list[str]) -> bool:
    """A bead plate has six rows, and only its last column may be short."""
    lengths = list(map(len, lines))
    return len(lines) == _BEAD_PLATE_ROWS and lengths == sorted(lengths, reverse=True) and lengths[0] - lengths[-1] <= 1


def _are_streaks(lines: list[str]) -> bool:
    """Say whether each line is one column of a Big Road: one side's wins, and then the other's."""
    if len(lines) > LONGEST_REAL_SHOE or any("B" in line and "P" in line for line in lines):
        return False
    sides = "".join(line.lstrip("T")[:1] for line in lines)
    return len(sides) >= _FEWEST_STREAKS and "BB" not in sides and "PP" not in sides
