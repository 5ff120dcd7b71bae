"""The shoes that a player has dealt here. One is picked as `classic:3`, and all of a table's as `classic:all`."""

import re
from collections.abc import Sequence
from itertools import groupby
from operator import itemgetter
from typing import NamedTuple

from django.db.models import Q, QuerySet
from django.utils.translation import gettext as _

from casino.baccarat.table import Table
from casino.baccarat.tables import TABLES
from casino.models.deals import FROM_OWN_SHOE, Deal
from ganbate.accounts.models import Player
from ganbate.refusals import RefusalError, excerpt

# Each hand is a row to fetch, so "all" means a table's latest shoes. An export takes more to the lab.
MOST_AT_A_TABLE = 500
_LISTED = 24
_PICK = re.compile(r"([a-z-]+):(all|[1-9][0-9]{0,11})")


class Shelf(NamedTuple):
    """The shoes on offer at one table."""

    table: Table
    # This is how many `pick_all` picks, if that is not all of them.
    only_latest: int | None
    # Each is a pick and its shoe's number, newest first.
    shoes: list[tuple[str, int]]

    @property
    def pick_all(self) -> str:
        return f"{self.table.slug}:all"


def shelves_of(player: Player | None, picks: Sequence[str]) -> list[Shelf]:
    """Offer each table's latest shoes, and any older one that is picked already."""
    shelves = []
    for slug, table in TABLES.items():
        if player and table.has_running_shoe and (newest := _newest_number(player, slug)):
            picked = [
                int(pick[2]) for pick in map(_PICK.fullmatch, picks) if pick and pick[1] == slug and pick[2] != "all"
            ]
            numbers = {*range(newest, max(newest - _LISTED, 0), -1), *(each for each in picked if each <= newest)}
            shoes = [(f"{slug}:{number}", number) for number in sorted(numbers, reverse=True)]
            shelves.append(Shelf(table, MOST_AT_A_TABLE if newest > MOST_AT_A_TABLE else None, shoes))
    return shelves


def picked_shoes(player: Player | None, picks: Sequence[str]) -> list[tuple[str, str]]:
    """Return each picked shoe's winners and name, table by table and oldest first."""
    if not picks:
        raise RefusalError("no_shoes", _("Pick at least one shoe."))
    if not player:
        raise RefusalError("signed_out", _("Your sign-in has ended, so nothing was done. Sign in and try again."))
    missing, shoes = set(picks), []
    for slug, table in TABLES.items():
        words = [pick[2] for pick in map(_PICK.fullmatch, picks) if pick and pick[1] == slug]
        if not words:
            continue
        wanted = Q(shoe_number__in=[int(word) for word in words if word != "all"][:MOST_AT_A_TABLE])
        if "all" in words:
            wanted |= Q(shoe_number__gt=_newest_number(player, slug) - MOST_AT_A_TABLE)
        rows = _hands(player, slug).filter(wanted).values_list("shoe_number", "winner")
        for number, hands in groupby(rows, itemgetter(0)):
            name = f"{table.label} · {_('Shoe %(number)s') % {'number': number}}"
            shoes.append(("".join(winner[0].upper() for _number, winner in hands), name))
            missing -= {f"{slug}:{number}", f"{slug}:all"}
    if missing:
        detail = _("You have dealt no shoe with this number at this table.")
        raise RefusalError("no_shoes", detail).about(excerpt(min(missing)))
    return shoes


def _hands(player: Player, slug: str) -> QuerySet[Deal]:
    return player.deals.filter(FROM_OWN_SHOE, table=slug).order_by("shoe_number", "shoe_hand")


def _newest_number(player: Player, slug: str) -> int:
    return _hands(player, slug).values_list("shoe_number", flat=True).last() or 0
