"""Checking one deal's line of an export against the engine."""

import re
from dataclasses import dataclass
from typing import Any

from casino.baccarat.cards import DECK_SIZE
from casino.baccarat.rebate import with_rebate
from casino.baccarat.shoe import ShoeState
from casino.baccarat.tables import TABLES
from casino.baccarat.wagers import MAX_STAKE_CENTS
from casino.proof.verify.findings import Fault, FieldError, is_count, is_deal_id, should_be, should_equal
from casino.proof.verify.quick_replay import cards_in_drawn_order, quick_draw, quick_play
from casino.proof.verify.shoe_check import RUNNING_SHOES, read_shoe

_SPOTS = {slug: frozenset(map(str, table.spots)) for slug, table in TABLES.items()}
_HAND_FIELDS = ("player.cards", "player.points", "banker.cards", "banker.points", "winner")
_UTC_TIME = re.compile(
    r"\d{4}-(?:0[1-9]|1[0-2])-(?:0[1-9]|[12]\d|3[01])T(?:[01]\d|2[0-3]):[0-5]\d:[0-5]\d(?:\.\d+)?(?:Z|\+00:00)",
    re.ASCII,
)


@dataclass(slots=True)
class Seeds:
    server: str
    client: str


@dataclass(slots=True)
class Terms:
    """A deal's inputs. Everything else on its line follows from these and the seeds."""

    nonce: int
    table: str
    day: str
    stake_cents: int
    rebated: bool
    shoe: ShoeState | None


def read_terms(deal: dict[str, Any]) -> Terms:
    nonce, table, time, rebated = deal.get("nonce"), deal.get("table"), deal.get("created_at"), deal.get("rebated")
    if not is_count(nonce):
        raise FieldError("nonce", "a whole number from 0", nonce)
    if type(table) is not str or table not in TABLES:
        raise FieldError("table", " or ".join(TABLES), table)
    if type(time) is not str or not _UTC_TIME.fullmatch(time):
        raise FieldError("created_at", "an ISO 8601 time in UTC", time)
    if type(rebated) is not bool:
        raise FieldError("rebated", "true or false", rebated)
    if rebated and not TABLES[table].rebate:
        raise FieldError("rebated", "false, since this table pays no rebate", rebated)
    if not is_count(balance_cents := deal.get("balance_cents")):
        raise FieldError("balance_cents", "whole cents from 0", balance_cents)
    if not is_deal_id(deal_id := deal.get("id")):
        raise FieldError("id", "a UUID in lower case", deal_id)
    shoe = read_shoe(table, deal.get("shoe"))
    return Terms(nonce, table, time[:10], _read_total_stake(table, deal.get("wagers")), rebated, shoe)


def _read_total_stake(table: str, wagers: Any) -> int:
    # A free hand has no wagers, and only a running shoe deals one.
    if type(wagers) is not list or not (wagers or table in RUNNING_SHOES):
        raise FieldError("wagers", "a list of wagers", wagers)
    stakes: dict[str, int] = {}
    for index, wager in enumerate(wagers):
        spot = wager.get("spot") if type(wager) is dict else None
        if type(spot) is not str or spot not in _SPOTS[table] or spot in stakes:
            raise FieldError(f"wagers[{index}].spot", "a spot of this table with no other wager", spot)
        stakes[spot] = stake_cents = wager.get("stake_cents")
        if not is_count(stake_cents, MAX_STAKE_CENTS):
            raise FieldError(f"wagers[{index}].stake_cents", f"whole cents from 0 to {MAX_STAKE_CENTS}", stake_cents)
    if "player" in stakes and "banker" in stakes:
        raise FieldError("wagers", "on player or banker, not both", list(stakes))
    return sum(stakes.values())


def outcome_faults(deal: dict[str, Any], terms: Terms, seeds: Seeds | None) -> list[Fault]:
    """Find the faults in a deal's outcome. Without seeds, the cards are taken as shown and the rest is checked."""
    player, banker = _read_hand(deal, "player"), _read_hand(deal, "banker")
    if seeds and terms.shoe:
        cards, drawn = RUNNING_SHOES[terms.table].draw(terms.shoe, seeds.server, seeds.client, terms.nonce)
        if drawn != terms.shoe:
            return [("shoe.burn_card", should_equal(drawn.burn_card, terms.shoe.burn_card))]
    elif seeds:
        cards = quick_draw(terms.table, seeds.server, seeds.client, terms.nonce)
    else:
        cards = cards_in_drawn_order(player["cards"], banker["cards"])
    # For speed, the values go in two flat lists, so that a correct deal takes one comparison.
    expected, multipliers = quick_play(terms.table, cards)
    found = [player["cards"], player.get("points"), banker["cards"], banker.get("points"), deal.get("winner")]
    spots_cents = 0
    for wager in deal["wagers"]:
        payout_cents = wager["stake_cents"] * multipliers[wager["spot"]] // 100
        spots_cents += payout_cents
        expected.append(payout_cents)
        found.append(wager.get("payout_cents"))
    expected += terms.stake_cents, with_rebate(spots_cents) if terms.rebated else spots_cents
    found += deal.get("stake_cents"), deal.get("payout_cents")
    if found == expected and bool not in map(type, found):
        # A player cannot stake more than their balance, so the balance afterwards is at least the payout.
        if deal["balance_cents"] < deal["payout_cents"]:
            return [("balance_cents", should_be("no less than payout_cents", deal["balance_cents"]))]
        return []
    payouts = (f"wagers[{index}].payout_cents" for index in range(len(deal["wagers"])))
    fields = (*_HAND_FIELDS, *payouts, "stake_cents", "payout_cents")
    return [
        (field, should_equal(right, shown))
        for field, right, shown in zip(fields, expected, found, strict=True)
        if shown != right or type(shown) is bool
    ]


def _read_hand(deal: dict[str, Any], side: str) -> dict[str, Any]:
    hand = deal.get(side)
    if type(hand) is not dict:
        raise FieldError(side, "a hand", hand)
    cards = hand.get("cards")
    if type(cards) is not list or len(cards) not in (2, 3) or not _are_cards(cards):
        raise FieldError(f"{side}.cards", "two or three cards from 0 to 51", cards)
    return hand


def _are_cards(values: list[Any]) -> bool:
    for value in values:  # noqa: SIM110 (all() takes twice as long, and this runs for every hand)
        if type(value) is not int or not 0 <= value < DECK_SIZE:
            return False
    return True
