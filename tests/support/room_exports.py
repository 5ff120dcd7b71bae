"""An honest export of deals in rooms, and the ways that one gets damaged."""

import json
from functools import partial
from uuid import UUID

from casino.baccarat.payouts import pay_wagers
from casino.baccarat.spots import Spot
from casino.baccarat.tables.single_deck import TABLE as SINGLE_DECK
from casino.baccarat.verdict import Verdict
from casino.baccarat.wagers import Wager
from casino.serializers import serialize_hands
from fairness.shares import client_seed_from
from fairness.stream import commitment
from tests.support import exports
from tests.support.cards import deal_hands
from tests.support.exports import ACCOUNT, ENTRY, other_suit, plus_one


def room_deal(number, *, left_out=(), rebated=False):
    """Seat 2's deal in a round of seats 1, 2 and 5."""
    server_seed = commitment(f"seed {number}")
    shares = {seat: commitment(f"share {number} {seat}") for seat in (1, 2, 5)}
    roster = [
        {"seat": seat, "share_hash": commitment(share), "share": None if seat in left_out else share}
        for seat, share in shares.items()
    ]
    client_seed = client_seed_from(entry["share"] for entry in roster)
    hands = deal_hands(SINGLE_DECK, server_seed, client_seed, number)
    paid = pay_wagers(SINGLE_DECK, hands, [Wager(Spot.BANKER, 10_00), Wager(Spot.TIE, 7)])
    verdict = Verdict(hands.winner, paid, rebated)
    deal = {"id": str(UUID(int=number)), "table": SINGLE_DECK.slug, "created_at": "2026-01-01T12:00:00.000Z"}
    deal |= {"nonce": number}
    deal |= {"server_seed_hash": commitment(server_seed), "server_seed": server_seed, "client_seed": client_seed}
    deal |= {**serialize_hands(hands), "wagers": [wager._asdict() for wager in paid], "rebated": rebated}
    deal |= {"stake_cents": verdict.stake_cents, "payout_cents": verdict.payout_cents, "balance_cents": 100_00}
    return json.loads(json.dumps(deal | {"seat": 2, "roster": roster}))


def export_of(*deals):
    lines = ({"type": "room_deal", **deal} for deal in deals)
    return [{"type": "room_export", "format": 1}, *lines, {"type": "end", "scope": "rooms", "room_deals": len(deals)}]


def sample():
    """Rounds 0 to 2, on lines 2 to 4. Seat 5 was left out of round 1."""
    return export_of(room_deal(0), room_deal(1, left_out=[5]), room_deal(2))


def my_data():
    """An account whose ledger has rounds 0 and 1, on lines 3 and 4. Line 20 closes the file."""
    *records, end = exports.sample()
    balance_cents, ledger = 100_00, [ENTRY | {"amount_cents": 100_00, "balance_cents": 100_00}]
    for deal in map(room_deal, range(2)):
        net_cents = deal["payout_cents"] - deal["stake_cents"]
        deal["balance_cents"] = balance_cents = balance_cents + net_cents
        entry = {"kind": "deal", "deal_id": deal["id"], "amount_cents": net_cents, "balance_cents": balance_cents}
        ledger.append(ENTRY | entry | {"room_deal": deal})
    return [ACCOUNT | {"balance_cents": balance_cents}, *ledger, *records, end | {"room_deals": 2}]


changed = partial(exports.changed, source=sample)
my_data_changed = partial(exports.changed, source=my_data)

# Each export, with the line, nonce and field of all that must be found in it.
JUDGED = {
    "honest": (sample(), []),
    "no deals": (export_of(), []),
    "server seed": (changed(2, "server_seed", to="b" * 64), [(2, 0, "server_seed")]),
    "server seed withheld": (changed(2, "server_seed", to=None), [(2, 0, "server_seed")]),
    "commitment": (changed(2, "server_seed_hash", to="b" * 64), [(2, 0, "server_seed")]),
    "share": (changed(2, "roster", 0, "share", to="b" * 64), [(2, 0, "roster[0].share")]),
    "commitment of a share": (changed(2, "roster", 2, "share_hash", to="b" * 64), [(2, 0, "roster[2].share")]),
    "share hidden": (changed(2, "roster", 0, "share", to=None), [(2, 0, "client_seed")]),
    "seat hidden": (changed(2, "roster", to=lambda roster: roster[1:]), [(2, 0, "client_seed")]),
    "roster out of order": (changed(2, "roster", to=lambda roster: roster[::-1]), [(2, 0, "roster[1].seat")]),
    "the last seat": (changed(2, "roster", 2, "seat", to=20), []),
    "a seat past the last": (changed(2, "roster", 2, "seat", to=21), [(2, 0, "roster[2].seat")]),
    "client seed": (changed(2, "client_seed", to="b" * 64), [(2, 0, "client_seed")]),
    "own share left out": (export_of(room_deal(0, left_out=[2])), [(2, 0, "seat")]),
    "every share left out": (export_of(room_deal(0, left_out=[1, 2, 5])), [(2, 0, "seat")]),
    "seat not on the roster": (changed(2, "seat", to=3), [(2, 0, "seat")]),
    "card": (changed(4, "player", "cards", 0, to=other_suit), [(4, 2, "player.cards")]),
    "payout": (changed(4, "payout_cents", to=plus_one), [(4, 2, "payout_cents")]),
    "rebate": (export_of(room_deal(0, rebated=True)), [(2, 0, "rebated")]),
    "deal repeated": (export_of(room_deal(0), room_deal(1), room_deal(0)), [(4, 0, "server_seed_hash")]),
    "deal taken out": ([*sample()[:3], sample()[-1]], [(4, None, "room_deals")]),
    "no closing line": (sample()[:-1], [(4, None, "end")]),
    "scope": (changed(5, "scope", to="all"), [(5, None, "scope")]),
    "a seed pair's deal": (changed(2, "type", to="deal"), [(2, None, "type"), (5, None, "room_deals")]),
    "among a seed pair's deals": ([*exports.sample()[:-1], sample()[1], exports.sample()[-1]], [(16, None, "type")]),
    "my data": (my_data(), []),
    "a nested payout": (my_data_changed(4, "room_deal", "payout_cents", to=plus_one), [(4, 1, "payout_cents")]),
    "a nested deal repeated": (
        my_data_changed(4, "room_deal", to=room_deal(0)),
        [(4, 0, "server_seed_hash"), (4, None, "deal_id")],
    ),
    "a nested deal taken out": (
        my_data_changed(4, "room_deal", to=None),
        [(4, None, "deal_id"), (20, None, "room_deals")],
    ),
    "a nested list": (my_data_changed(4, "room_deal", to=[]), [(4, None, "room_deal"), (4, None, "deal_id")]),
}
