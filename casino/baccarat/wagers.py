"""What may be staked at a table."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from casino.baccarat.spots import Spot
from casino.baccarat.table import Table
from ganbate.i18n.words import gettext as _
from ganbate.money import format_coins
from ganbate.refusals import RefusalError, excerpt

MAX_STAKE_CENTS = 100_000_00
# The table's own minimum for a whole deal. The API has none.
MIN_FELT_CENTS = 1_00


class Wager(NamedTuple):
    spot: Spot
    stake_cents: int


def total_stake_cents(wagers: Sequence[Wager]) -> int:
    return sum([wager.stake_cents for wager in wagers])


def check_wagers(table: Table, wagers: Sequence[Wager]) -> None:
    """Refuse a layout that the table never takes, whatever the balance. A running shoe deals a free hand for none."""
    if not (wagers or table.has_running_shoe) or len(wagers) > len(table.spots):
        values = {"most": len(table.spots), "count": len(wagers)}
        raise RefusalError("wager_count", _("A deal takes 1 to %(most)s wagers, not %(count)s.") % values)
    check_spots(table, [wager.spot for wager in wagers])
    check_layout(wagers)


def check_spots(table: Table, spots: Iterable[str]) -> None:
    for spot in spots:
        if spot not in table.spots:
            detail = _("The table “%(table)s” has no spot %(typed)s. Its spots are %(spots)s.")
            values = {"table": table.label, "typed": excerpt(spot), "spots": ", ".join(table.spots)}
            raise RefusalError("unknown_spot", detail % values)


def check_layout(wagers: Sequence[Wager]) -> None:
    """Refuse wagers that no table takes."""
    covered: set[Spot] = set()
    for spot, stake_cents in wagers:
        if spot in covered:
            raise repeated_spot(spot)
        covered.add(spot)
        if type(stake_cents) is not int or not 0 <= stake_cents <= MAX_STAKE_CENTS:
            raise RefusalError(
                "invalid_stake",
                _("%(spot)s: a stake is from 0 to %(most)s Coins, in whole cents.")
                % {"spot": spot.label, "most": format_coins(MAX_STAKE_CENTS)},
            )
    if {Spot.PLAYER, Spot.BANKER} <= covered:
        raise RefusalError("player_and_banker", _("Back Player or Banker, not both."))


def repeated_spot(spot: Spot) -> RefusalError:
    detail = _("%(spot)s has more than one wager. Each spot takes one.") % {"spot": spot.label}
    return RefusalError("repeated_spot", detail)
