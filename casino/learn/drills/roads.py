"""Questions on the next mark of each road. Columns and rows count from 1 in words, and from 0 in the engine."""

from itertools import groupby
from random import Random

from casino.baccarat.roads import DERIVED_ROADS, ROWS, Cell, bead_plate, big_road, derived_road
from casino.baccarat.tableau import Winner
from casino.learn.drills.questions import Choice, Question
from ganbate.i18n.words import gettext as _
from ganbate.i18n.words import gettext_noop

ROAD_NAMES = {
    "bead_plate": gettext_noop("Bead plate"),
    "big_road": gettext_noop("Big Road"),
    "big_eye_boy": gettext_noop("Big Eye Boy"),
    "small_road": gettext_noop("Small Road"),
    "cockroach_pig": gettext_noop("Cockroach Pig"),
}
# This many columns fit a small phone.
COLUMNS = 10
_WINNERS = {"B": Winner.BANKER, "P": Winner.PLAYER, "T": Winner.TIE}


def road_question(random: Random, road: str) -> Question:
    if road == "bead_plate":
        return _bead_question(random)
    return _big_road_question(random) if road == "big_road" else _derived_question(random, road)


def _bead_question(random: Random) -> Question:
    # Half of the plates end with a full column, which chance would give once in six.
    count = ROWS * random.randint(1, 5) + random.choice((0, random.randrange(1, ROWS)))
    *earlier, coming = random.choices("BPT", (9, 9, 2), k=count + 1)
    *cells, new = bead_plate("".join(earlier) + coming)
    reason = _("Every result takes a cell, even a tie. Beads fill a column from the top, and then start the next.")
    return _place_question("bead_plate", "".join(earlier), coming, cells, new, reason)


def _big_road_question(random: Random) -> Question:
    # Long runs come often, since they make the dragon tails.
    outcomes = _history(random, random.choice(((1, 1, 2, 2, 3, 4), (1, 2, 5, 6, 6, 7, 8))))
    cells = big_road(outcomes)
    last = cells[-1]
    coming = random.choices((last.mark, "P" if last.mark == "B" else "B", "T"), (5, 3, 2))[0]
    new = big_road(outcomes + coming)[-1]
    if coming == "T":
        reason = _("A tie takes no cell of its own. It is a green stroke across the latest ring.")
    elif coming != last.mark:
        reason = _("The winner changes, so a new column starts in the top row, next to where the last run began.")
    elif new.col == last.col:
        reason = _("The same side wins again, so its run goes one cell down. A tie never ends a run.")
    else:
        reason = _(
            "A run that meets the bottom or a taken cell turns right, and keeps going right. This is a dragon tail."
        )
    return _place_question("big_road", outcomes, coming, cells, new, reason)


def _place_question(road: str, outcomes: str, coming: str, cells: list[Cell], new: Cell, reason: str) -> Question:
    """Offer the right cell among those that a learner might take for it."""
    last, taken = cells[-1], {(cell.col, cell.row) for cell in cells}
    top = next(col for col in range(COLUMNS) if (col, 0) not in taken)
    near = {(last.col, last.row + 1), (last.col + 1, last.row), (top, 0)} - taken
    places = sorted(place for place in near | {(last.col, last.row), (new.col, new.row)} if place[1] < ROWS)
    label = _("Column %(column)s, row %(row)s")
    choices = {(col, row): Choice(f"{col},{row}", label % {"column": col + 1, "row": row + 1}) for col, row in places}
    facts = _board(road, outcomes, coming, cells, offered=choices, compared=set())
    prompt = _("The next result is %(result)s. Where is it marked?") % {"result": _WINNERS[coming].label}
    return Question("road", facts, prompt, tuple(choices.values()), choices[new.col, new.row], (reason,))


def _derived_question(random: Random, road: str) -> Question:
    back = DERIVED_ROADS[road]
    outcomes, coming = _history(random, (1, 1, 1, 2, 2, 2, 3, 3, 4, 7)), random.choice("BP")
    runs = [list(run) for _mark, run in groupby(big_road(outcomes + coming), lambda cell: cell.mark)]
    if len(runs[-1]) == 1:
        near, far = runs[-2], runs[-2 - back]
        reason = _(
            "The winner changes, so compare column %(near)s, which has just ended, with column %(far)s. Their lengths "
            "are %(near_length)s and %(far_length)s. Equal lengths give red, and unequal lengths give blue."
        )
    else:
        near, far = runs[-1], runs[-1 - back]
        reason = _(
            "Column %(near)s grows to a length of %(near_length)s, and column %(far)s has a length of %(far_length)s. "
            "The mark is blue if the growing column is now longer by exactly one, and red otherwise."
        )
    values = {"near": near[0].col + 1, "far": far[0].col + 1, "near_length": len(near), "far_length": len(far)}
    names = {"road": _(ROAD_NAMES[road]), "back": back, "result": _WINNERS[coming].label}
    reasons = [_("%(road)s compares columns that are %(back)s apart.") % names, reason % values]
    if any(run[0].col != run[-1].col for run in (near, far)):
        reasons.append(_("A tail counts towards the column in which it began."))
    choices = {"r": Choice("r", _("red")), "b": Choice("b", _("blue"))}
    compared = {(cell.col, cell.row) for cell in near + far}
    facts = _board("big_road", outcomes, coming, big_road(outcomes), offered={}, compared=compared) | {"derived": road}
    prompt = _("The next result is %(result)s. Which colour does it add to the %(road)s?") % names
    answer = choices[derived_road(outcomes + coming, back)[-1].mark]
    return Question("road", facts, prompt, tuple(choices.values()), answer, tuple(reasons))


def _history(random: Random, lengths: tuple[int, ...]) -> str:
    """Make results whose Big Road has begun every derived road, and leaves a column free for the next mark."""
    while True:
        sides = random.choice(("BP", "PB"))
        winners = "".join(sides[run % 2] * random.choice(lengths) for run in range(random.randint(4, 8)))
        outcomes = "".join(winner + "T" * (random.random() < 0.1) for winner in winners)
        if max(cell.col for cell in big_road(outcomes)) < COLUMNS - 1:
            return outcomes


def _board(
    road: str,
    outcomes: str,
    coming: str,
    cells: list[Cell],
    offered: dict[tuple[int, int], Choice],
    compared: set[tuple[int, int]],
) -> dict[str, object]:
    """Lay the road out row by row, with the mark that is shown once the question has been answered."""
    marks = {(cell.col, cell.row): cell for cell in cells}
    new = (bead_plate if road == "bead_plate" else big_road)(outcomes + coming)[-1]
    keys = {place: key for key, place in enumerate(offered, 1)}
    squares = [
        {
            "cell": marks.get(place),
            "new": new if place == (new.col, new.row) else None,
            "key": keys.get(place),
            "choice": offered.get(place),
            "compared": place in compared,
        }
        for place in ((col, row) for row in range(ROWS) for col in range(COLUMNS))
    ]
    return {
        "road": road,
        "name": _(ROAD_NAMES[road]),
        "outcomes": outcomes,
        "coming": coming,
        "spoken": ", ".join(_WINNERS[outcome].label for outcome in outcomes),
        "columns": range(1, COLUMNS + 1),
        "squares": squares,
    }
