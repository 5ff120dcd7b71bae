"""The shoes that a player has played here, on a shelf for each table and one for rooms.

One shoe is picked as `classic:3`, and a whole shelf as `classic:all`.
"""

import re
from collections.abc import Iterator, Sequence
from datetime import datetime
from itertools import groupby
from operator import itemgetter
from typing import NamedTuple

from django.db.models import Min, Q, QuerySet
from django.utils.translation import gettext as _

from casino.baccarat.tableau import Winner, play_hands
from casino.baccarat.tables import TABLES
from casino.models.deals import FROM_OWN_SHOE, Deal
from casino.models.rooms import Bet, Round
from casino.strategies.plans import LETTER_OF
from ganbate.accounts.models import Player
from ganbate.refusals import RefusalError, excerpt

# Each hand is a row to fetch, so "all" means a shelf's latest shoes. An export takes more to the lab.
_MOST_AT_A_TABLE, _MOST_IN_ROOMS = 500, 100
_LISTED = 24
_ROOMS = "rooms"
_PICK = re.compile(r"([a-z-]+):(all|[1-9][0-9]{0,11})")


class Offer(NamedTuple):
    pick: str
    name: str
    # Every room numbers its shoes from 1, so the time tells them apart.
    played_at: datetime | None = None


class Shelf(NamedTuple):
    label: str
    pick_all: str
    # This is how many `pick_all` picks, if that is not all of them.
    only_latest: int | None
    # These are newest first.
    shoes: list[Offer]


class _RoomShoe(NamedTuple):
    room: int
    table: str
    number: int
    # These are of the player's first round in the shoe.
    key: int
    played_at: datetime


def shelves_of(player: Player | None, picks: Sequence[str]) -> list[Shelf]:
    """Offer each shelf's latest shoes, and at a table any older one that is picked already."""
    if not player:
        return []
    shelves = []
    for slug, table in TABLES.items():
        if table.has_running_shoe and (newest := _newest_number(player, slug)):
            picked = [number for number in _numbers_picked(slug, picks) if number <= newest]
            numbers = sorted({*range(newest, max(newest - _LISTED, 0), -1), *picked}, reverse=True)
            offers = [Offer(f"{slug}:{number}", _name(number)) for number in numbers]
            only_latest = _MOST_AT_A_TABLE if newest > _MOST_AT_A_TABLE else None
            shelves.append(Shelf(table.label, f"{slug}:all", only_latest, offers))
    if in_rooms := _room_shoes(player):
        offers = [Offer(f"{_ROOMS}:{shoe.key}", _name(shoe.number), shoe.played_at) for shoe in in_rooms[:_LISTED]]
        only_latest = _MOST_IN_ROOMS if len(in_rooms) == _MOST_IN_ROOMS else None
        shelves.append(Shelf(_("In rooms"), f"{_ROOMS}:all", only_latest, offers))
    return shelves


def picked_shoes(player: Player | None, picks: Sequence[str]) -> list[tuple[str, str]]:
    """Return each picked shoe's winners and name, shelf by shelf and oldest first."""
    if not picks:
        raise RefusalError("no_shoes", _("Pick at least one shoe."))
    if not player:
        raise RefusalError("signed_out", _("Your sign-in has ended, so nothing was done. Sign in and try again."))
    missing, shoes = set(picks), []
    for shelf, key, winners, name in (*_picked_at_tables(player, picks), *_picked_in_rooms(player, picks)):
        shoes.append((winners, name))
        missing -= {f"{shelf}:{key}", f"{shelf}:all"}
    if missing:
        detail = _("You have dealt no shoe with this number at this table.")
        raise RefusalError("no_shoes", detail).about(excerpt(min(missing)))
    return shoes


def _picked_at_tables(player: Player, picks: Sequence[str]) -> Iterator[tuple[str, int, str, str]]:
    for slug, table in TABLES.items():
        wanted = Q(shoe_number__in=_numbers_picked(slug, picks))
        if f"{slug}:all" in picks:
            wanted |= Q(shoe_number__gt=_newest_number(player, slug) - _MOST_AT_A_TABLE)
        rows = _hands(player, slug).filter(wanted).values_list("shoe_number", "winner")
        for number, hands in groupby(rows, itemgetter(0)):
            winners = "".join(LETTER_OF[Winner(winner)] for _number, winner in hands)
            yield slug, number, winners, f"{table.label} · {_name(number)}"


def _picked_in_rooms(player: Player, picks: Sequence[str]) -> Iterator[tuple[str, int, str, str]]:
    """A room's shoe is given whole, with the hands that the player missed, as a round's page shows it."""
    keys, wants_all = _numbers_picked(_ROOMS, picks), f"{_ROOMS}:all" in picks
    for shoe in reversed(_room_shoes(player) if keys or wants_all else []):
        if wants_all or shoe.key in keys:
            rounds = Round.objects.filter(room=shoe.room, table=shoe.table, shoe_number=shoe.number).order_by("number")
            dealt = filter(None, rounds.values_list("cards", flat=True))
            winners = "".join(LETTER_OF[play_hands(cards).winner] for cards in dealt)
            yield _ROOMS, shoe.key, winners, f"{_('In rooms')} · {_name(shoe.number)}"


def _room_shoes(player: Player) -> list[_RoomShoe]:
    """Return the latest shoes in which the player had a seat for a hand, newest first."""
    bets = Bet.objects.filter(player=player, round__room__isnull=False, round__shoe_number__isnull=False)
    shoes = bets.exclude(round__client_seed="").values_list("round__room", "round__table", "round__shoe_number")
    latest = shoes.annotate(key=Min("round"), played_at=Min("round__dealt_at")).order_by("-key")
    return list(map(_RoomShoe._make, latest[:_MOST_IN_ROOMS]))


def _numbers_picked(shelf: str, picks: Sequence[str]) -> list[int]:
    found = (pick[2] for pick in map(_PICK.fullmatch, picks) if pick and pick[1] == shelf)
    return [int(word) for word in found if word != "all"][:_MOST_AT_A_TABLE]


def _name(number: int) -> str:
    return _("Shoe %(number)s") % {"number": number}


def _hands(player: Player, slug: str) -> QuerySet[Deal]:
    return player.deals.filter(FROM_OWN_SHOE, table=slug).order_by("shoe_number", "shoe_hand")


def _newest_number(player: Player, slug: str) -> int:
    return _hands(player, slug).values_list("shoe_number", flat=True).last() or 0
