"""The roads of the first shoes that were read, for their owner to hold against the original."""

from typing import Any

from casino.baccarat import roads
from casino.strategies.recorded.findings import LONGEST_REAL_SHOE, Findings

_SHOES = 3
# A short shoe's road is padded to the usual width, so that its marks are of the usual size.
_COLUMNS = 40


def first_roads(found: Findings) -> list[dict[str, Any]]:
    return [
        {"name": name, "hands": len(shoe), "columns": _columns(shoe[:LONGEST_REAL_SHOE])}
        for name, shoe in zip(found.names[:_SHOES], found.shoes, strict=False)
    ]


def _columns(winners: str) -> list[list[tuple[roads.Cell, None]]]:
    """Lay the Big Road out as a shoe's summary does, but with no beads, since the pairs are not known."""
    cells = roads.big_road(winners)
    width = max(_COLUMNS, *(cell.col + 1 for cell in cells))
    return [[(cell, None) for cell in cells if cell.col == column] for column in range(width)]
