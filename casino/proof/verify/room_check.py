"""Checking one deal in a room. static/js/proof/verify/room-deal.js must report the same findings."""

from collections.abc import Iterator
from typing import Any

from casino.proof.verify.deal_check import Seeds, outcome_faults, read_terms
from casino.proof.verify.findings import Fault, FieldError, is_count, is_hex, should_be, should_equal
from fairness.shares import client_seed_from
from fairness.stream import commitment

_LAST_SEAT = 20


def room_deal_faults(deal: dict[str, Any]) -> list[Fault]:
    """Find a deal's faults. If a seed is wrong, the cards are taken as shown, so that it makes only one finding."""
    faults: list[Fault] = []
    server_seed, client_seed = deal.get("server_seed"), deal.get("client_seed")
    if not is_hex(server_seed) or commitment(server_seed) != deal.get("server_seed_hash"):
        faults.append(("server_seed", should_be("the seed whose SHA-256 is server_seed_hash", server_seed)))
    try:
        faults += _share_faults(deal, _read_roster(deal.get("roster")))
    except FieldError as error:
        faults.append(error.fault)
    seeds = None if faults else Seeds(str(server_seed), str(client_seed))
    try:
        terms = read_terms(deal)
        if terms.rebated:
            faults.append(("rebated", "is true, but a room's deal gets no rebate"))
        faults += outcome_faults(deal, terms, seeds)
    except FieldError as error:
        faults.append(error.fault)
    return faults


def has_share_left_out(deal: dict[str, Any]) -> bool:
    """Return whether a deal with no fault had a share left out of its round."""
    return any(entry.get("share") is None for entry in deal["roster"])


def own_share(deal: dict[str, Any]) -> str:
    """Return the player's share in a deal with no fault."""
    return str(next(entry["share"] for entry in deal["roster"] if entry["seat"] == deal["seat"]))


def _read_roster(roster: Any) -> dict[int, str | None]:
    """Return each seat's share, in seat order."""
    if type(roster) is not list or not roster:
        raise FieldError("roster", "a list of seats", roster)
    shares: dict[int, str | None] = {}
    for index, entry in enumerate(roster):
        seat = entry.get("seat") if type(entry) is dict else None
        if not is_count(seat, _LAST_SEAT) or seat <= max(shares, default=0):
            raise FieldError(f"roster[{index}].seat", f"a seat from 1 to {_LAST_SEAT}, in rising order", seat)
        share_hash, share = entry.get("share_hash"), entry.get("share")
        if not is_hex(share_hash):
            raise FieldError(f"roster[{index}].share_hash", "64 lower-case hex digits", share_hash)
        if share is not None and (not is_hex(share) or commitment(share) != share_hash):
            raise FieldError(f"roster[{index}].share", "the share whose SHA-256 is share_hash", share)
        shares[seat] = share
    return shares


def _share_faults(deal: dict[str, Any], shares: dict[int, str | None]) -> Iterator[Fault]:
    if not is_count(seat := deal.get("seat")) or not shares.get(seat):
        yield "seat", should_be("a seat of the roster whose share is in", seat)
    if (client_seed := client_seed_from(shares.values())) and deal.get("client_seed") != client_seed:
        yield "client_seed", should_equal(client_seed, deal.get("client_seed"))
