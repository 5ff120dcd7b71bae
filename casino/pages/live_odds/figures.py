"""What the panel shows of one state of a shoe."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import lru_cache
from typing import Any

from casino.baccarat.cards import rank_of
from casino.baccarat.odds import SpotOdds, table_odds
from casino.baccarat.table import Table

# These are in the order of `rank_of`. The panel moves the ace to the front, where its value of 1 belongs.
_RANKS = ("2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K", "A")


@dataclass(frozen=True, slots=True)
class Trail:
    """A spot's edge, hand by hand, drawn in a box of 100 by 100. The box always includes an edge of zero."""

    points: str
    zero_y: int
    last_x: int
    last_y: int
    lowest: Fraction
    highest: Fraction


@dataclass(frozen=True, slots=True)
class Row:
    now: SpotOdds
    whole_shoe: SpotOdds
    trail: Trail


def figures_of(table: Table, unseen: str, earlier: Sequence[str]) -> dict[str, Any]:
    """Return the template's context. `earlier` holds the unseen cards before each of the shoe's earlier hands."""
    now, whole_shoe = table_odds(table, unseen).spots, table_odds(table).spots
    by_spot = zip(*(_edges(table, each) for each in (*earlier, unseen)), strict=True)
    by_rank = Counter[int]()
    for card, digit in enumerate(unseen):
        by_rank[rank_of(card)] += int(digit)
    ranks = [(name, by_rank[rank]) for rank, name in enumerate(_RANKS)]
    return {
        "rows": [Row(now[spot], whole_shoe[spot], _trail(edges)) for spot, edges in zip(now, by_spot, strict=True)],
        "favourable": [spot.label for spot, odds in now.items() if odds.edge < 0],
        "ranks": ranks[-1:] + ranks[:-1],
        "most_of_a_rank": max(by_rank.values()),
        "unseen_count": by_rank.total(),
    }


# An open panel asks again after every hand, so keeping the edges leaves only the newest hand to count.
@lru_cache(maxsize=4096)
def _edges(table: Table, unseen: str) -> tuple[float, ...]:
    return tuple(float(odds.edge) for odds in table_odds(table, unseen).spots.values())


def _trail(edges: Sequence[float]) -> Trail:
    top, bottom = max(0, *edges), min(0, *edges)
    zero_y, *heights = (round(100 * (top - edge) / (top - bottom or 1)) for edge in (0, *edges))
    across = [100 * hand // max(len(edges) - 1, 1) for hand in range(len(edges))]
    points = " ".join(f"{x},{y}" for x, y in zip(across, heights, strict=True))
    return Trail(points, zero_y, across[-1], heights[-1], Fraction(min(edges)), Fraction(max(edges)))
