"""Checking the running shoes that deals and rounds record. No finding quotes a state, which could be damaged text."""

from collections.abc import Iterator

from casino.baccarat.shoe import ShoeState
from casino.baccarat.tableau import play_hands
from casino.models import Deal, Round
from casino.models.shoes import SHOE_COLUMNS
from casino.proof.verify.shoe_check import RUNNING_SHOES, is_possible


def has_possible_shoe(row: Deal | Round) -> bool:
    """Return whether a row has a state that its table's shoe can reach, or none at a table with a fresh shoe."""
    if row.table not in RUNNING_SHOES:
        return all(getattr(row, name) is None for name in SHOE_COLUMNS)
    try:
        return row.shoe is not None and is_possible(RUNNING_SHOES[row.table], row.shoe)
    except (TypeError, ValueError):
        return False


class ShoeChain:
    """A check that each state follows from the one before, given all of a player's own deals or a room's rounds."""

    def __init__(self) -> None:
        # A table's entry is None after a damaged row, so that the damage is not held against the next row too.
        self._due: dict[str, ShoeState | None] = {slug: shoe.new() for slug, shoe in RUNNING_SHOES.items()}

    def problems(self, row: Deal | Round, *, is_sound: bool) -> Iterator[str]:
        if row.table not in RUNNING_SHOES:
            return
        due, self._due[row.table] = self._due[row.table], None
        if not (is_sound and row.shoe):
            return
        if due and row.shoe._replace(burn_card=None) != due:
            yield "its shoe does not follow from the hand before"
        elif row.cards:
            self._due[row.table] = RUNNING_SHOES[row.table].after(row.shoe, play_hands(row.cards))
        else:
            self._due[row.table] = row.shoe
