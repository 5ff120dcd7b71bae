"""The admin's search. It works out what staff have pasted, using only indexed lookups."""

import re
from dataclasses import dataclass

from django.db import connection
from django.db.models import Q, Value
from django.db.models.functions import Lower

from casino.models import Deal, PublicDeal, Room, Round
from fairness.models import SeedPair
from fairness.stream import commitment
from ganbate.accounts.models import Player
from ganbate.accounts.names import name_key

_DEAL_ID = re.compile(r"(?<![0-9a-f])[0-9a-f]{8}(?:-?[0-9a-f]{4}){3}-?[0-9a-f]{12}(?![0-9a-f])")
_PUBLIC_TOKEN = re.compile(r"(?<![0-9a-f])[0-9a-f]{32}(?![0-9a-f])")
_ROOM_CODE = re.compile(r"(?<![0-9a-z])[0-9a-z]{22}(?![0-9a-z])")
_LINK_FIELD = re.compile(r"[?&;](server_seed_hash|server_seed|nonce)=([0-9a-f]+)")


@dataclass(frozen=True, slots=True)
class Found:
    """A search's result: the most specific thing that the text names, and the player or room that it belongs to."""

    name_key: str
    player: Player | None = None
    seed_pair: SeedPair | None = None
    deal: Deal | None = None
    # Several accounts may give one email.
    emailed: tuple[int, ...] = ()
    room: Room | None = None
    round: Round | None = None


def starting_with(column: str, prefix: str) -> Q:
    """Match a prefix through an index. SQLite's LIKE uses no index, and on PostgreSQL a range depends on the locale."""
    if connection.vendor == "sqlite":
        return Q(**{f"{column}__range": (prefix, prefix + "\U0010ffff")})
    return Q(**{f"{column}__startswith": prefix})


def _with_email(text: str) -> tuple[int, ...]:
    """Return the keys of the accounts with the email in the text, which may be pasted as `Ana <ana@…>`."""
    if not (email := re.search(r"(?<![^\s<:])[^\s<>:@]+@[^\s<>,;]+", text)):
        return ()
    players = Player.objects.alias(folded=Lower("email")).filter(folded=Lower(Value(email[0])))
    return tuple(players.values_list("pk", flat=True)[:1000])


def _from_verify_link(key: str, text: str) -> Found | None:
    """Find the deal or round that a Verify link is for. If its nonce was never dealt, find only the seed pair."""
    fields = dict(_LINK_FIELD.findall(text.lower()))
    if not (named := fields.get("server_seed_hash") or ("server_seed" in fields and commitment(fields["server_seed"]))):
        return None
    if not (seed_pair := SeedPair.objects.filter(server_seed_hash=named).first()):
        return _round_with(key, named)
    nonce = fields.get("nonce", "")
    deal = seed_pair.deals.filter(nonce=nonce).first() if re.fullmatch("[0-9]{1,18}", nonce) else None
    return Found(key, seed_pair.player, seed_pair, deal)


def _round_with(key: str, server_seed_hash: str) -> Found:
    played = Round.objects.filter(server_seed_hash=server_seed_hash).first()
    return Found(key, room=played.room if played else None, round=played)


def look_up(text: str) -> Found:
    key = name_key(text)
    if linked := _from_verify_link(key, text):
        return linked
    player, emailed = Player.objects.filter(name_key=key).first(), _with_email(text)
    if player or emailed:
        return Found(key, player, emailed=emailed)
    # The id may be inside a deal's address, as a player would send it.
    if (named := _DEAL_ID.search(key)) and (deal := Deal.objects.filter(public_id=named[0]).first()):
        return Found(key, deal.player, deal.pair, deal, room=deal.round.room if deal.round else None)
    if public := PublicDeal.objects.filter(token__in=_PUBLIC_TOKEN.findall(key)[:10]).first():
        return Found(key, public.player, public.deal.pair, public.deal)
    if room := Room.objects.filter(code__in=_ROOM_CODE.findall(text.lower())[:10]).first():
        return Found(key, room=room)
    digits = key.strip("\"'`“”‘’. ")
    if re.fullmatch("[0-9a-f]{8,64}", digits):
        for column in ("server_seed_hash", "next_server_seed_hash"):
            for seed_pair in SeedPair.objects.filter(starting_with(column, digits))[:1]:
                return Found(key, seed_pair.player, seed_pair)
        return _round_with(key, digits)
    return Found(key)
