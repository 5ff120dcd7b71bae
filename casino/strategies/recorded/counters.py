"""Finding the columns that put a table's rows in order: the shoe, the hand and the time."""

from collections.abc import Sequence
from itertools import groupby, pairwise

from casino.strategies.recorded import words
from casino.strategies.recorded.findings import SHORT_SHOE, unreadable
from casino.strategies.recorded.layout import Columns, cell, matches
from casino.strategies.recorded.lines import plain_results
from ganbate.i18n.words import gettext as _

_SORTABLE_TIME = r"(?:[0-9]{4}[-/.][0-9]{2}[-/.][0-9]{2}[ T])?[0-9]{2}:[0-9]{2}[0-9:.+z]{0,20}"


def find_headed_counters(columns: Columns, sample: list[list[str]]) -> None:
    """Find the columns that say which shoe and hand a row is."""

    def headed(pattern: str) -> list[int]:
        return [place for place in columns.headed(pattern) if place not in (*columns.winners, columns.shoe)]

    def steady(pattern: str) -> list[int]:
        return [place for place in headed(pattern) if _names_shoes([cell(row, place) for row in sample])]

    hands = headed(words.HAND_HEADING)
    # Play may go on past midnight, so a new day ends a shoe only if nothing else says where shoes end.
    shoes = headed(words.SHOE_HEADING) or steady(words.SESSION_HEADING) or ([] if hands else steady(words.DAY_HEADING))
    columns.shoe = next(iter(shoes), None)
    # Of two such columns, as in "No., Hand", the first numbers the rows of the whole file.
    columns.hand = next(reversed(headed(words.HAND_HEADING)), None)
    columns.table, columns.seat, columns.streak = (
        next(iter(headed(pattern)), None) for pattern in (words.TABLE_HEADING, "seat", words.STREAK_HEADING)
    )
    # Beside a hand's number, a streak is a running tally and not a count of hands.
    winners = [plain_results(cell(row, columns.winners[0])) for row in sample]
    if columns.hand is not None or any(one == other for one, other in pairwise(winners)):
        columns.streak = None


def _names_shoes(cells: list[str]) -> bool:
    """Say whether a column could name shoes: each name lasts for a few rows, and never comes back."""
    names = [name for name, _rows in groupby(filter(None, cells))]
    return 0 < len(names) == len(set(names)) <= len(cells) / 2 and not plain_results(names[0])


def find_last_counter(columns: Columns, lines: Sequence[str]) -> None:
    """Take the last column of a table without headings for the shoe's number, if it rises by one every few dozen rows.

    In the first rows it looks just like a flat stake, so this needs the lines of a few shoes.
    """
    if columns.headings or (columns.shoe, columns.hand) != (None, None) or columns.width - 1 in columns.winners:
        return
    last_cells = [line.rpartition(columns.delimiter)[2].strip(' "\n') for line in lines]
    stretches = [(text, len(list(rows))) for text, rows in groupby(filter(None, last_cells))]
    if len(stretches) > 1 and all(
        matches("[0-9]{1,9}", text) and following == str(int(text) + 1) and rows >= SHORT_SHOE
        for (text, rows), (following, _rows) in pairwise(stretches)
    ):
        columns.shoe = columns.width - 1


def refuse_newest_first(columns: Columns, sample: list[list[str]], first_line: int) -> None:
    """A casino's history usually lists the newest hand first, which would be read as the shoe backwards."""
    for place in range(columns.width):
        times = [cell(row, place) for row in sample]
        are_times = len(set(times)) > 2 and all(matches(_SORTABLE_TIME, each) for each in times)
        if are_times and times == sorted(times, reverse=True):
            cause = _("The times under %(column)s run backwards. Put the rows in order, oldest first.")
            raise unreadable(first_line, cause % {"column": columns.name(place)})


def find_bare_counters(columns: Columns, sample: list[list[str]]) -> None:
    """Tell the shoes' and hands' numbers in the first columns of a table without headings, by how they count."""
    for place in range(min(columns.winners[0], 2)):
        cells = [cell(row, place) for row in sample]
        if all(matches(words.SHOE_LABEL, each) for each in cells) or (place == 0 and _names_shoes(cells)):
            columns.shoe = place
        elif all(matches("[0-9]{1,9}", each) for each in cells):
            steps = [(int(after) - int(before), int(after)) for before, after in pairwise(cells)]
            # The second column may be a stake, so it must count from 1, and the first must not be the shoe's number.
            may_be_shoe = place == 0 or (int(cells[0]) <= 1 and (columns.shoe is None or not sample[0][0].isdigit()))
            if may_be_shoe and {0} <= {step for step, _to in steps} <= {0, 1}:
                columns.shoe = place
            elif columns.hand is None and all(step == 1 or to <= 1 for step, to in steps) and int(cells[0]) <= 1:
                columns.hand = place
