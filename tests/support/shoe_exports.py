"""Exports of deals from a running shoe, by a house that may tamper with the shoe and then deal and pay correctly."""

import json
from uuid import UUID

from casino.baccarat.payouts import pay_wagers
from casino.baccarat.spots import Spot
from casino.baccarat.tableau import play_hands
from casino.baccarat.tables import TABLES
from casino.baccarat.wagers import Wager
from casino.serializers import serialize_hands
from fairness.stream import commitment
from tests.support import exports, room_exports

TABLE = TABLES["dragon-panda"]
ROOM, OTHER_ROOM = str(UUID(int=1)), str(UUID(int=2))
DEALS_PER_PAIR = 3


def dealt(state, server_seed, client_seed, nonce, *, burn=None):
    """Return a deal's fields, and the shoe after it. Every third nonce is a free hand."""
    cards, state = TABLE.shoe.draw(state, server_seed, client_seed, nonce)
    state, hands = state._replace(burn_card=burn(state.burn_card)) if burn else state, play_hands(cards)
    paid = pay_wagers(TABLE, hands, [] if nonce % 3 == 2 else [Wager(Spot.BANKER, 100), Wager(Spot("big"), 50)])
    deal = {"id": str(UUID(int=nonce)), "table": TABLE.slug, "created_at": "2026-01-01T12:00:00.000Z", "nonce": nonce}
    deal |= {"server_seed_hash": commitment(server_seed), "client_seed": client_seed, "shoe": state._asdict()}
    deal |= {**serialize_hands(hands), "wagers": [wager._asdict() for wager in paid], "rebated": False}
    deal |= {name: sum(getattr(wager, name) for wager in paid) for name in ("stake_cents", "payout_cents")}
    return json.loads(json.dumps(deal | {"balance_cents": 100_00})), TABLE.shoe.after(state, hands)


def alone(pairs=2, *, at=None, tamper=None, burn=None, sealed=False):
    """Seed pairs of three deals each, on lines 1, 5 and so on. `tamper` changes the shoe before deal number `at`."""
    records, state = [], TABLE.shoe.new()
    for pair in range(pairs):
        seed, next_seed = commitment(f"seed {pair}"), commitment(f"seed {pair + 1}")
        head = {"type": "seed_pair", "format": 2, "client_seed": "mine", "nonce": DEALS_PER_PAIR}
        head |= {"server_seed_hash": commitment(seed), "next_server_seed_hash": commitment(next_seed)}
        records.append(head | {"server_seed": None if sealed and pair == pairs - 1 else seed})
        for nonce in range(DEALS_PER_PAIR):
            number = pair * DEALS_PER_PAIR + nonce
            state = tamper(state) if number == at else state
            deal, state = dealt(state, seed, "mine", nonce, burn=None if number else burn)
            records.append({"type": "deal", **deal})
    return [*records, {"type": "end", "scope": "all", "pairs": pairs, "deals": pairs * DEALS_PER_PAIR}]


def rounds(*played, room=ROOM, at=None, tamper=None, burn=None):
    """A player's deals in these rounds of a room, which dealt every round up to the last of them."""
    deals, state = [], TABLE.shoe.new()
    for number in range(max(played) + 1):
        proof = room_exports.room_deal(number + 1000 * (room == OTHER_ROOM))
        state = tamper(state) if number == at else state
        deal, state = dealt(state, proof["server_seed"], proof["client_seed"], number, burn=None if number else burn)
        deals += [proof | deal | {"room": room}] * (number in played)
    return deals


def in_room(*played, **options):
    return room_exports.export_of(*rounds(*played, **options))


def moved(by):
    """Put back one of the first card that has been seen, or take another out."""

    def tamper(state):
        card = next(card for card, digit in enumerate(state.unseen) if digit < "8")
        unseen = state.unseen[:card] + str(int(state.unseen[card]) + by) + state.unseen[card + 1 :]
        return state._replace(unseen=unseen, cards_left=state.cards_left + by)

    return tamper


def shuffled(state):
    return TABLE.shoe.new(state.number + 1)


def second_pair(scope):
    return [*alone()[4:-1], {"type": "end", "scope": scope, "pairs": 1, "deals": DEALS_PER_PAIR}]


def late_shuffle():
    """Return an export whose first shoe goes on for a hand after its last, with that hand's line and nonce."""
    deals = [(line, each) for line, each in enumerate(alone(30), 1) if each["type"] == "deal"]
    at = next(number for number, (_, deal) in enumerate(deals) if deal["shoe"]["number"] == 2)
    (_, last), (line, first) = deals[at - 1 : at + 1]
    unseen, cards = list(map(int, last["shoe"]["unseen"])), last["player"]["cards"] + last["banker"]["cards"]
    for card in cards:
        unseen[card] -= 1
    left = last["shoe"]["cards_left"] - len(cards)
    fields = {"number": 1, "hand": last["shoe"]["hand"] + 1, "unseen": "".join(map(str, unseen)), "cards_left": left}
    return alone(30, at=at, tamper=lambda state: state._replace(**fields)), line, first["nonce"]


def changed(line, *path, to):
    return exports.changed(line, *path, to=to, source=alone)


def sealed_from_a_missing_card():
    """The last deal of a sealed pair shows a card of which its shoe, which is taken as given, has none."""
    seed_pair, *_, deal, _ = alone(12, sealed=True)[-5:]
    unseen = list(map(int, deal["shoe"]["unseen"]))
    card = deal["player"]["cards"][0]
    deal["shoe"]["cards_left"] -= unseen[card]
    unseen[card] = 0
    deal["shoe"]["unseen"] = "".join(map(str, unseen))
    return [seed_pair | {"nonce": 1}, deal | {"nonce": 0}, {"type": "end", "scope": "pair", "pairs": 1, "deals": 1}]


_LATE, *_LATE_PLACE = late_shuffle()
_TWO_ROOMS = [deal for both in zip(rounds(0, 1), rounds(1, 2, room=OTHER_ROOM), strict=True) for deal in both]

# Each honest export, with the count of deals whose shoe must be taken as given.
HONEST = {
    "across a rotation": (alone(), 0),
    "across a shuffle": (alone(30), 0),
    "sealed": (alone(sealed=True), 0),
    "a later pair by itself": (second_pair("pair"), 1),
    "every round": (in_room(0, 1, 2), 0),
    "rounds sat out": (in_room(2, 3, 6, 95), 3),
    "two rooms by turns": (room_exports.export_of(*_TWO_ROOMS), 1),
    "a purged room": (in_room(0, 1, 2, room=None), 2),
}

# Each dishonest export, with the line, nonce and field of the first thing that must be found in it.
LIES = {
    "a card put back": (alone(at=2, tamper=moved(1)), (4, 2, "shoe.unseen")),
    "a card removed": (alone(at=2, tamper=moved(-1)), (4, 2, "shoe.unseen")),
    "a card removed at a rotation": (alone(at=3, tamper=moved(-1)), (6, 0, "shoe.unseen")),
    "a card removed while sealed": (alone(at=4, tamper=moved(-1), sealed=True), (7, 1, "shoe.unseen")),
    "an early shuffle": (alone(at=3, tamper=shuffled), (6, 0, "shoe.number")),
    "the same shoe again": (alone(at=3, tamper=lambda _: TABLE.shoe.new()), (6, 0, "shoe.hand")),
    "a late shuffle": (_LATE, (*_LATE_PLACE, "shoe.unseen")),
    "a false burn card": (alone(burn=exports.other_suit), (2, 0, "shoe.burn_card")),
    "a false count of burnt cards": (
        alone(at=1, tamper=lambda state: state._replace(cards_left=state.cards_left + 1)),
        (3, 1, "shoe.cards_left"),
    ),
    "a first shoe that is not whole": (
        alone(at=0, tamper=lambda state: state._replace(unseen="7" + state.unseen[1:])),
        (2, 0, "shoe.unseen"),
    ),
    "a whole history that begins in mid-shoe": (second_pair("all"), (2, 0, "shoe")),
    "a sealed card that was not in the shoe": (sealed_from_a_missing_card(), (2, 0, "shoe.unseen")),
    "no shoe": (changed(3, "shoe", to=None), (3, 1, "shoe")),
    "a shoe at a fresh table": (exports.changed(2, "shoe", to={}), (2, 0, "shoe")),
    "a free hand at a fresh table": (exports.changed(2, "wagers", to=[]), (2, 0, "wagers")),
    "a second burn": (changed(3, "shoe", "burn_card", to=0), (3, 1, "shoe.burn_card")),
    "a rebate": (changed(3, "rebated", to=True), (3, 1, "rebated")),
    "another table's spot": (changed(3, "wagers", 1, "spot", to="lucky_six"), (3, 1, "wagers[1].spot")),
    "a shoe table's spot": (exports.changed(2, "wagers", 1, "spot", to="big"), (2, 0, "wagers[1].spot")),
    "a card put back in a room": (in_room(0, 1, 2, at=2, tamper=moved(1)), (4, 2, "shoe.unseen")),
    "a card removed in a room": (in_room(0, 1, 2, at=2, tamper=moved(-1)), (4, 2, "shoe.unseen")),
    "an early shuffle in a room": (in_room(0, 1, at=1, tamper=shuffled), (3, 1, "shoe.number")),
    "an early shuffle in rounds sat out": (in_room(0, 5, at=3, tamper=shuffled), (3, 5, "shoe")),
    "a false burn card in a room": (in_room(0, 1, burn=exports.other_suit), (2, 0, "shoe.burn_card")),
}
