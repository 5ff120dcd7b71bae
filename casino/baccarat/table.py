"""What makes a table: its shoe, its spots and their prices. Each file in `tables/` defines one."""

from dataclasses import dataclass
from functools import cached_property

from casino.baccarat.outcome import Likeness
from casino.baccarat.shoe import FreshShoe, RunningShoe
from casino.baccarat.spots import Spot, SpotRule
from ganbate.i18n.words import gettext as _


# Tables are the keys of caches on a deal's path, so they are compared by identity, which costs nothing.
@dataclass(frozen=True, eq=False)
class Table:
    slug: str
    name: str
    # This says in a sentence what sets the table apart.
    summary: str
    # Tables are listed in this order, and the first is the default.
    position: int
    shoe: FreshShoe | RunningShoe
    # Their order is published: it decides the figures of a lab link and the columns of the CSV.
    rules: tuple[SpotRule, ...]
    rebate: bool = False
    perfect_by: Likeness = "suit"

    @property
    def label(self) -> str:
        """The name in the reader's language."""
        return _(self.name)

    @property
    def description(self) -> str:
        """The summary in the reader's language. A template's `translate` tag would miss one with a % sign."""
        return _(self.summary)

    @cached_property
    def spots(self) -> dict[Spot, SpotRule]:
        return {rule.spot: rule for rule in self.rules}

    @property
    def has_running_shoe(self) -> bool:
        return isinstance(self.shoe, RunningShoe)
