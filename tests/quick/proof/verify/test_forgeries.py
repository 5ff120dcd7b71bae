"""Whole attacks: files that a house has made to agree with themselves as far as it can."""

import pytest

from casino.baccarat.tables import TABLES
from casino.serializers import serialize_hands
from fairness.stream import commitment
from tests.quick.js.test_two_verifiers import assert_same_findings
from tests.support import room_exports
from tests.support.cards import deal_hands
from tests.support.exports import changed, staked, text_of
from tests.support.room_exports import export_of, my_data, room_deal


def dealt_again(deal, server_seed):
    """Give a deal the cards that its seeds now make. It stakes nothing, so that no payout gives it away."""
    hands = deal_hands(TABLES[deal["table"]], server_seed, deal["client_seed"], deal["nonce"])
    unpaid = {"stake_cents": 0, "payout_cents": 0}
    return deal | serialize_hands(hands) | unpaid | {"wagers": [{"spot": "tie", **unpaid}]}


def with_invented_seat(share):
    """The house commits a seat to "a,b,c", and then reveals whichever list that prints so gives the best cards."""
    deal = room_deal(0)
    client_seed = commitment(":".join([*(each["share"] for each in deal["roster"]), "a,b,c"]))
    deal["roster"].append({"seat": 8, "share_hash": commitment("a,b,c"), "share": share})
    return export_of(dealt_again(deal | {"client_seed": client_seed}, deal["server_seed"]))


def with_chosen_nonce(nonce):
    seed_pair, first, second, end = staked((1, 0, True), (1, 0, True))
    hands = deal_hands(TABLES[second["table"]], seed_pair["server_seed"], seed_pair["client_seed"], nonce)
    return [seed_pair, first, second | {"nonce": nonce} | serialize_hands(hands), end]


def with_seed_used_again():
    seed_pair, deal, end = staked((1, 0, True))
    again = seed_pair | {"next_server_seed_hash": seed_pair["server_seed_hash"]}
    return [again, deal, seed_pair, deal, end | {"pairs": 2, "deals": 2}]


def with_share_used_again():
    seed = commitment("picked once the shares were known")
    again = room_deal(0) | {"server_seed": seed, "server_seed_hash": commitment(seed)}
    return export_of(room_deal(0), dealt_again(again, seed))


def with_last_round_misposted():
    """The ledger adds up and agrees with every balance, but moves one cent less than the deal says."""
    records = my_data()
    records[3]["amount_cents"] -= 1
    for holder in (records[0], records[3], records[3]["room_deal"]):
        holder["balance_cents"] -= 1
    return records


def with_last_round_hidden():
    records = my_data()
    del records[3]["room_deal"]
    records[-1]["room_deals"] -= 1
    return records


def with_unpaid_deal_before_a_paid_one():
    account, *records = my_data()
    paid = records[5]
    net_cents = paid["payout_cents"] - paid["stake_cents"]
    top_up = paid["balance_cents"] - net_cents - account["balance_cents"]
    entry = {"type": "ledger_entry", "kind": "deal", "deal_id": paid["id"], "amount_cents": net_cents}
    records[3:3] = [
        room_exports.ENTRY | {"amount_cents": top_up, "balance_cents": account["balance_cents"] + top_up},
        entry | {"balance_cents": paid["balance_cents"]},
    ]
    return [account, *records]


FORGERIES = {
    "a share that is a list": (with_invented_seat(["a,b", "c"]), ["roster[3].share"]),
    "a share that is other text": (with_invented_seat("a,b,c"), ["roster[3].share"]),
    "a fraction for a nonce": (with_chosen_nonce(1.01), ["nonce"]),
    "text for a nonce": (with_chosen_nonce("01"), ["nonce"]),
    "a nonce skipped": (with_chosen_nonce(2), ["nonce"]),
    "a revealed seed used again": (with_seed_used_again(), ["server_seed_hash"]),
    "a revealed share used again": (with_share_used_again(), ["seat"]),
    "a deal not paid as it says": (with_last_round_misposted(), ["amount_cents"]),
    "a deal that is only in the ledger": (with_last_round_hidden(), ["deal_id"]),
    "a deal that is not in the ledger": (with_unpaid_deal_before_a_paid_one(), ["id"]),
    "a payout that never reached the balance": (
        export_of(next(deal for deal in map(room_deal, range(50)) if deal["payout_cents"]) | {"balance_cents": 0}),
        ["balance_cents"],
    ),
}


@pytest.mark.parametrize("name", FORGERIES)
def test_both_verifiers_name_the_forgery(tmp_path, name):
    records, fields = FORGERIES[name]
    answer = assert_same_findings(tmp_path, {name: text_of(records).encode()})[name]
    assert [finding["field"] for finding in answer["findings"]] == fields


def test_both_verifiers_read_odd_json_alike(tmp_path):
    passes = {
        **dict.fromkeys(["6.0", "0.5", "5e-1", "-0", "9" * 4_300, "[" * 31 + "]" * 31, '"{\\"a\\":1,\\\\"'], True),
        **dict.fromkeys(["6e0", "6.0000000000000001", "1e999", "1e-999", "9" * 4_301, "9" * 400 + ".0"], False),
        **dict.fromkeys(["[" * 32 + "]" * 32, "[" * 60_000 + "]" * 60_000, '{"a": 1, "\\u0061": 1}'], False),
        **dict.fromkeys(['{"__proto__": 1, "__proto__": 1}', '{"a": 1, "a": 1} x'], False),
    }
    text = text_of(changed(2, "note", to="ODD"))
    answers = assert_same_findings(tmp_path, {odd: text.replace('"ODD"', odd).encode() for odd in passes})
    assert {odd: not answer["findings"] for odd, answer in answers.items()} == passes
