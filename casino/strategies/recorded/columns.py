"""Telling from its first rows whether a text is a table, and what each column holds."""

import csv
import re
from collections.abc import Sequence
from itertools import accumulate

from casino.strategies.recorded import words
from casino.strategies.recorded.counters import (
    find_bare_counters,
    find_headed_counters,
    find_last_counter,
    refuse_newest_first,
)
from casino.strategies.recorded.findings import Findings, unreadable
from casino.strategies.recorded.layout import Columns, Shape, cell, is_marked, is_title, matches, tidy
from casino.strategies.recorded.lines import plain_results, resembles_results
from casino.strategies.winner_words import BANKER
from ganbate.i18n.words import gettext as _

# The layout is told from the first lines, and a shoe's number from those of three shoes.
_LAYOUT_LINES, SAMPLE_LINES = 40, 250
# The sample is looked at in one step, so it must be short.
_SAMPLE_CHARACTERS = 12_000
_DELIMITERS = "\t;,| "
_LONGEST_PATTERN = 12


def find_columns(lines: Sequence[str], found: Findings) -> Columns | None:
    """Return the layout of the table that these first lines begin, or None if they begin no table."""
    lines = lines[: sum(total <= _SAMPLE_CHARACTERS for total in accumulate(map(len, lines)))]
    for delimiter in _DELIMITERS:
        rows = [
            (number, row)
            for number, line in enumerate(lines[:_LAYOUT_LINES], start=1)
            if (row := tidy(next(csv.reader([line], delimiter=delimiter, skipinitialspace=True), [])))
            and not is_title(row)
        ]
        if columns := _with_headings(delimiter, rows, found) or _without_headings(delimiter, rows, found):
            find_last_counter(columns, lines)
            _describe(columns, found)
            return columns
    return None


def _with_headings(delimiter: str, rows: list[tuple[int, list[str]]], found: Findings) -> Columns | None:
    start = next((place for place in range(len(rows)) if _is_data(rows, place)), 0)
    if not start:
        return None
    (line_number, headings), sample = rows[start - 1], [row for _number, row in rows[start:]]
    columns = Columns(delimiter, line_number, headings, len(headings))
    if len(headings) < max(2, len(sample[0])) or (delimiter == " " and not columns.headed(words.WINNER_HEADING)):
        return None
    if any(resembles_results(" ".join(row)) for _number, row in rows[: start - 1]):
        return None
    _choose_winners(columns, [row for row in sample if row != headings] or sample, rows[start][0], found)
    if not columns.winners:
        return None
    if columns.shape in (Shape.HAND_TO_A_ROW, Shape.TALLY):
        find_headed_counters(columns, sample)
        refuse_newest_first(columns, sample, rows[start][0])
    return columns


def _is_data(rows: list[tuple[int, list[str]]], place: int) -> bool:
    """Say whether a row holds hands. A row of headings may itself name the sides, as in "Player, Banker, Winner"."""
    row, below = rows[place][1], rows[place + 1][1] if place + 1 < len(rows) else []
    if place and _names_both_sides(rows[place - 1][1]):
        return True
    if place and any(matches(words.WINNER_HEADING, each) for each in rows[place - 1][1]) and len(row) > 1:
        return True
    if any(matches(words.WINNER_HEADING, each) for each in row):
        return False
    sides = [at for at, each in enumerate(row) if plain_results(each)]
    if _names_both_sides(row) and below:
        # Under headings, a side's column holds its points or its own wins, and only one side wins a hand.
        wins = {at: letters for at in sides if (letters := plain_results(cell(below, at)))}
        is_alone = len(below) == 1 and len(rows) == 2
        return len(wins) > 1 or is_alone or any(letters != plain_results(row[at]) for at, letters in wins.items())
    return bool(sides)


def _names_both_sides(row: list[str]) -> bool:
    sides = [letters for each in row if (letters := plain_results(each))]
    is_spelt_out = any(matches(BANKER, each) for each in row) or len(sides) < len(row) - 1
    return is_spelt_out and sorted(sides) in (["B", "P"], ["B", "P", "T"])


def _choose_winners(columns: Columns, sample: list[list[str]], first_line: int, found: Findings) -> None:
    results = [[plain_results(cell(row, place)) for row in sample] for place in range(len(columns.headings))]
    sides = [place for place, heading in enumerate(columns.headings) if plain_results(heading)]
    named, used = columns.headed(words.WINNER_HEADING), [place for place, each in enumerate(results) if any(each)]
    full = [place for place in used if place in named or 2 * sum(map(bool, results[place])) >= len(sample)]
    several = [place for place in full if 2 * sum(len(each) > 1 for each in results[place]) >= len(sample)]
    numbered = columns.headed(f"{words.HAND_LABEL}|#?[0-9]{{1,3}}")

    if len(shoes := columns.headed(words.SHOE_LABEL)) > 1:
        columns.shape, columns.winners = Shape.SHOE_TO_A_COLUMN, shoes
    elif len(numbered) > 1 and (columns.headed(f"{words.SHOE_HEADING}|{words.HAND_LABEL}")):
        columns.shape, columns.winners = Shape.SHOE_TO_A_ROW, numbered
    elif len(sides) > 1 and not named and sum(is_marked(cell(sample[0], place)) for place in sides) == 1:
        columns.shape, columns.winners = Shape.TALLY, sides
    elif several and not set(full) & set(named) - set(several) and _are_patterns(columns, several, full, results):
        cause = _("This looks like a table of patterns, not a shoe: %(column)s holds a few results in each row.")
        raise unreadable(first_line, cause % {"column": columns.name(several[0])})
    elif len(full) > 1 or (full and not set(full) & set(named) and _may_be_bets(columns, full[0], named)):
        spare = [place for place in range(len(results)) if not any(cell(row, place) for row in sample)]
        _ask_for_winners(columns, full, sorted(used + spare), sample, found)
    else:
        columns.winners = full or named[:1]
    if columns.shape is Shape.HAND_TO_A_ROW and set(columns.winners) & set(several):
        columns.shape = Shape.SHOE_TO_A_ROW


def _are_patterns(columns: Columns, several: list[int], full: list[int], results: list[list[str]]) -> bool:
    are_short = all(len(each) <= _LONGEST_PATTERN for place in several for each in results[place])
    return are_short and (several != full or not set(several) & set(columns.headed(words.SEQUENCE_HEADING)))


def _may_be_bets(columns: Columns, place: int, named: list[int]) -> bool:
    return bool(named or re.search(words.BET_HEADING, columns.headings[place], re.IGNORECASE))


def _ask_for_winners(
    columns: Columns, likely: list[int], possible: list[int], sample: list[list[str]], found: Findings
) -> None:
    options = {
        str(place + 1): f"{columns.name(place)}: {', '.join(cell(row, place)[:12] for row in sample[:4])}"
        for place in likely[:_LONGEST_PATTERN]
    }
    if len(likely) > 1:
        options |= {Shape.SHOE_TO_A_ROW: _("Each row is a shoe"), Shape.SHOE_TO_A_COLUMN: _("Each column is a shoe")}
    answer = found.ask("winner_column", _("Which column holds the winner of each hand?"), options)
    if answer.isdigit():
        columns.winners = [int(answer) - 1]
    else:
        columns.shape, columns.winners = Shape(answer), possible


def _without_headings(delimiter: str, rows: list[tuple[int, list[str]]], found: Findings) -> Columns | None:
    sample = [row for _number, row in rows]
    if len(sample) < 2 or len({len(row) for row in sample[:4]}) > 1:
        return None
    first, columns = sample[0], Columns(delimiter, 0, [], max(map(len, sample)))
    results = [[plain_results(cell(row, place)) for row in sample] for place in range(len(first))]
    likely = [place for place, each in enumerate(results) if each[0]]
    others = [each for place, each in enumerate(first) if place not in likely]
    if not likely or any(not results[place][1] or max(map(len, results[place])) > 1 for place in likely):
        return None
    if any(each[1] for place, each in enumerate(results) if place not in likely):
        return None
    if any(map(resembles_results, others)) or (delimiter == " " and (len(others) < 2 or not "".join(others).isdigit())):
        return None
    if len(likely) == 2 and len(sample) > 2 and len({len(row) for row in sample}) == 1:
        _ask_for_winners(columns, likely, likely, sample, found)
    elif len(likely) == 1 and (likely[0] or len(others) > 1):
        columns.winners = likely
    else:
        return None
    if columns.shape is Shape.HAND_TO_A_ROW:
        find_bare_counters(columns, sample)
        refuse_newest_first(columns, sample, rows[0][0])
    return columns


def _describe(columns: Columns, found: Findings) -> None:
    """Note what each column was taken for."""

    roles: list[tuple[str, Sequence[int | None]]] = [
        (_("Winners were read from: %(columns)s."), columns.winners),
        (_("Shoes were told apart by: %(columns)s."), [columns.table, columns.seat, columns.shoe, columns.hand]),
        (_("Streak lengths were read from: %(columns)s."), [columns.streak]),
    ]
    taken = {place for _wording, places in roles for place in places}
    unused = [place for place in range(columns.width) if place not in taken]
    for wording, places in [*roles, (_("Not used: %(columns)s."), unused)]:
        if known := [place for place in places if place is not None]:
            found.column_notes.append(wording % {"columns": ", ".join(map(columns.name, known))})
