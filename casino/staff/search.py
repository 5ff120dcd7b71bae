"""Working out what a member of staff has pasted, through indexes alone."""

import re
from dataclasses import dataclass

from django.db import connection
from django.db.models import Q

from casino.models import Deal
from fairness.models import SeedPair
from ganbate.accounts.models import Player
from ganbate.accounts.names import name_key

_DEAL_ID = re.compile(r"(?<![0-9a-f])[0-9a-f]{8}(?:-?[0-9a-f]{4}){3}-?[0-9a-f]{12}(?![0-9a-f])")


@dataclass(frozen=True, slots=True)
class Found:
    """The narrowest thing that the text names, with all that it belongs to."""

    name_key: str
    player: Player | None = None
    pair: SeedPair | None = None
    deal: Deal | None = None


def starting_with(column: str, prefix: str) -> Q:
    """SQLite's LIKE cannot use an index, and PostgreSQL's order of text depends on its locale."""
    if connection.vendor == "sqlite":
        return Q(**{f"{column}__range": (prefix, prefix + "\U0010ffff")})
    return Q(**{f"{column}__startswith": prefix})


def look_up(text: str) -> Found:
    key = name_key(text)
    if player := Player.objects.filter(name_key=key).first():
        return Found(key, player)
    # A whole address of a deal, as a player would send it, works too.
    if (named := _DEAL_ID.search(key)) and (deal := Deal.objects.filter(public_id=named[0]).first()):
        return Found(key, deal.player, deal.pair, deal)
    digits = key.strip("\"'`“”‘’. ")
    if re.fullmatch("[0-9a-f]{8,64}", digits):
        for column in ("server_seed_hash", "next_server_seed_hash"):
            for pair in SeedPair.objects.filter(starting_with(column, digits))[:1]:
                return Found(key, pair.player, pair)
    return Found(key)
