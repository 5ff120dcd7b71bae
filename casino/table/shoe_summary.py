"""The summary of one shoe: its roads, its counts and a player's net. The server draws it, so it needs no script."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import zip_longest
from typing import NamedTuple

from casino.baccarat import roads
from casino.baccarat.table import Table
from casino.models import Deal, Round
from casino.table.beads import Bead, bead_of

# A young shoe's roads are padded to a whole shoe's usual width, so that their marks are of the usual size.
_PLATE_COLUMNS = 14
_ROAD_COLUMNS = 40


class Mark(NamedTuple):
    cell: roads.Cell
    bead: Bead | None  # The derived roads show no pairs.


@dataclass(frozen=True)
class ShoeSummary:
    table: Table
    number: int
    # There is at least one hand, and the oldest is first.
    hands: Sequence[Deal | Round]
    # These are the reader's own deals. In a room they may have bet on only some of the hands.
    deals: Sequence[Deal]

    @cached_property
    def beads(self) -> list[Bead]:
        return [bead_of(hand.pk, hand.hands.winner, hand.cards) for hand in self.hands]

    @cached_property
    def outcomes(self) -> str:
        return "".join(bead["winner"][0].upper() for bead in self.beads)

    @property
    def text(self) -> str:
        return " ".join(self.outcomes)

    @property
    def is_over(self) -> bool:
        last = self.hands[-1]
        following = last.shoe and self.table.shoe.after(last.shoe, last.hands)
        return following is not None and following.number > self.number

    @cached_property
    def counts(self) -> dict[str, int]:
        return {
            "banker": self.outcomes.count("B"),
            "player": self.outcomes.count("P"),
            "tie": self.outcomes.count("T"),
            "banker_pair": sum(bead["banker_pair"] for bead in self.beads),
            "player_pair": sum(bead["player_pair"] for bead in self.beads),
        }

    @property
    def stake_cents(self) -> int:
        return sum(deal.stake_cents for deal in self.deals)

    @property
    def net_cents(self) -> int:
        return sum(deal.payout_cents for deal in self.deals) - self.stake_cents

    @cached_property
    def bead_plate(self) -> list[list[Mark]]:
        return _columns(roads.bead_plate(self.outcomes), self.beads, _PLATE_COLUMNS)

    @cached_property
    def big_road(self) -> list[list[Mark]]:
        winners = [bead for bead in self.beads if bead["winner"] != "tie"]
        return _columns(roads.big_road(self.outcomes), winners, _ROAD_COLUMNS)

    @cached_property
    def derived(self) -> dict[str, list[list[Mark]]]:
        cells = {name: roads.derived_road(self.outcomes, back) for name, back in roads.DERIVED_ROADS.items()}
        width = max([_ROAD_COLUMNS, *(cell.col + 1 for road in cells.values() for cell in road)])
        return {name: _columns(road, [], width) for name, road in cells.items()}


def _columns(cells: list[roads.Cell], beads: list[Bead], fewest: int) -> list[list[Mark]]:
    columns: list[list[Mark]] = [[] for _ in range(max([fewest, *(cell.col + 1 for cell in cells)]))]
    for cell, bead in zip_longest(cells, beads):
        columns[cell.col].append(Mark(cell, bead))
    return columns
