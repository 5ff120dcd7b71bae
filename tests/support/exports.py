"""An honest export, and the ways that one gets damaged or saved again."""

import codecs
import gzip
import io
import json
import zipfile
from functools import reduce
from operator import getitem

from casino.baccarat.rebate import with_rebate
from casino.history.exports.spreadsheet import csv_lines
from casino.proof.verify.export_check import check_export
from casino.proof.verify.lines import MAX_LINE_CHARACTERS, UnreadableError, read_lines
from tests.support.honest_export import honest_export


def sample():
    """Three pairs of four deals, on lines 1, 6 and 11. The last is sealed, and line 16 closes the file."""
    records = json.loads(json.dumps(list(honest_export(12, spots=3, deals_per_seed_pair=4))))
    records[10]["server_seed"] = None
    return records


def text_of(records, **options):
    return "".join(json.dumps(record, **options) + "\n" for record in records)


def check(path):
    with path.open("rb") as file:
        return answer_for(file)


def answer_for(file):
    """What the Python verifier makes of a file."""
    findings = []
    try:
        tally = check_export(read_lines(file), findings.append)
    except UnreadableError as error:
        return {"unreadable": str(error)}
    counts = {
        "seedPairs": tally.seed_pairs,
        "deals": tally.deals,
        "sealedDeals": tally.sealed_deals,
        "findings": tally.findings,
    }
    counts |= {"roomDeals": tally.room_deals, "roundsWithShareLeftOut": tally.rounds_with_share_left_out}
    counts["shoesTakenAsGiven"] = tally.shoes_taken_as_given
    return {"tally": counts, "findings": [finding._asdict() for finding in findings]}


def changed(line, *path, to, source=sample):
    """The sample with one value replaced. A function is given the old value."""
    records = source()
    holder = reduce(getitem, path[:-1], records[line - 1])
    holder[path[-1]] = to(holder[path[-1]]) if callable(to) else to
    return records


def lines(*numbers):
    records = sample()
    return [records[number - 1] for number in numbers]


def staked(*deals, scope="all"):
    """One pair whose deals are (day, stake in cents, rebated), each paid correctly for what it claims."""
    seed_pair, *records, end = json.loads(json.dumps(list(honest_export(len(deals), spots=1))))
    for record, (day, stake_cents, rebated) in zip(records, deals, strict=True):
        paid_cents = stake_cents * 9 * (record["winner"] == "tie")
        record["wagers"] = [{"spot": "tie", "stake_cents": stake_cents, "payout_cents": paid_cents}]
        record |= {"created_at": f"2026-01-{day:02}T12:00:00Z", "stake_cents": stake_cents, "rebated": rebated}
        record["payout_cents"] = with_rebate(paid_cents) if rebated else paid_cents
    return [seed_pair, *records, end | {"scope": scope}]


def plus_one(number):
    return number + 1


def other_suit(card):
    return (card + 26) % 52


def zipped(text):
    with zipfile.ZipFile(packed := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("export.jsonl", text)
    return packed.getvalue()


ACCOUNT = {"type": "account", "format": 1, "balance_cents": 100}
NO_WALLET = ACCOUNT | {"balance_cents": None}
ENTRY = {"type": "ledger_entry", "kind": "welcome", "amount_cents": 100, "balance_cents": 100}
WHOLE_ALLOWANCE = [(1, 1_000_00, True)] * 50

# Each export, with the line, nonce and field of all that must be found in it.
JUDGED = {
    "honest": (sample(), []),
    "a field added": (changed(2, "note", to="new"), []),
    "a whole number with a point": (changed(3, "stake_cents", to=float), []),
    "server seed": (changed(6, "server_seed", to="b" * 64), [(6, None, "server_seed")]),
    "chain": (changed(1, "next_server_seed_hash", to="b" * 64), [(6, None, "server_seed_hash")]),
    "pair left out": (
        lines(*range(1, 6), *range(11, 17)),
        [(6, None, "server_seed_hash"), (11, None, "pairs"), (11, None, "deals")],
    ),
    "early pair sealed": (changed(1, "server_seed", to=None), [(1, None, "server_seed")]),
    "count of a pair": (changed(6, "nonce", to=5), [(6, None, "nonce")]),
    "deal left out": (lines(1, 2, *range(4, 17)), [(3, 2, "nonce"), (1, None, "nonce"), (15, None, "deals")]),
    "last deal left out": (lines(*range(1, 15), 16), [(11, None, "nonce"), (15, None, "deals")]),
    "deal repeated": (lines(1, 2, 3, 4, 4, *range(6, 17)), [(5, 2, "nonce")]),
    "deal without a pair": (lines(2, 16), [(1, 0, "type"), (2, None, "pairs"), (2, None, "deals")]),
    "client seed of a deal": (changed(3, "client_seed", to="другой"), [(3, 1, "client_seed")]),
    "commitment of a deal": (changed(3, "server_seed_hash", to="b" * 64), [(3, 1, "server_seed_hash")]),
    "card": (changed(3, "player", "cards", 0, to=other_suit), [(3, 1, "player.cards")]),
    "points": (changed(8, "banker", "points", to=plus_one), [(8, 1, "banker.points")]),
    "winner": (changed(4, "winner", to="house"), [(4, 2, "winner")]),
    "payout of a spot": (changed(5, "wagers", 2, "payout_cents", to=plus_one), [(5, 3, "wagers[2].payout_cents")]),
    "false for a payout of 0": (changed(5, "wagers", 2, "payout_cents", to=False), [(5, 3, "wagers[2].payout_cents")]),
    "total stake": (changed(2, "stake_cents", to=plus_one), [(2, 0, "stake_cents")]),
    "total payout": (changed(2, "payout_cents", to=plus_one), [(2, 0, "payout_cents")]),
    "payout of a sealed deal": (changed(12, "payout_cents", to=plus_one), [(12, 0, "payout_cents")]),
    "id": (changed(2, "id", to=7), [(2, 0, "id")]),
    "thirteenth month": (changed(2, "created_at", to="2026-13-01T00:00:00Z"), [(2, 0, "created_at")]),
    "unknown table": (changed(2, "table", to="six-deck"), [(2, 0, "table")]),
    "stake as text": (changed(2, "wagers", 0, "stake_cents", to=str), [(2, 0, "wagers[0].stake_cents")]),
    "spot twice": (changed(2, "wagers", to=lambda wagers: wagers[:1] * 2), [(2, 0, "wagers[1].spot")]),
    "both sides": (
        changed(2, "wagers", to=[{"spot": spot, "stake_cents": 0} for spot in ("player", "banker")]),
        [(2, 0, "wagers")],
    ),
    "no closing line": (sample()[:-1], [(15, None, "end")]),
    "two exports in one": (sample() * 2, [(17, None, "type")]),
    "my data": ([ACCOUNT, ENTRY, ENTRY | {"balance_cents": 200}, *sample()], []),
    "my data with a wrong deal": ([ACCOUNT, ENTRY, *changed(4, "winner", to="house")], [(6, 2, "winner")]),
    "my data cut after the account": ([ACCOUNT], [(1, None, "end")]),
    "my data cut in the ledger": ([ACCOUNT, ENTRY], [(2, None, "end")]),
    "no wallet": ([NO_WALLET], []),
    "no wallet, but deals and no closing line": ([NO_WALLET, *sample()[:-1]], [(16, None, "end")]),
    "no word of a wallet": ([{"type": "account", "format": 1}], [(1, None, "end")]),
    "an account for a closing line": ([*sample()[:-1], NO_WALLET], [(16, None, "type"), (16, None, "end")]),
    "two accounts": ([ACCOUNT, NO_WALLET], [(2, None, "type"), (2, None, "end")]),
    "a ledger with no account": ([*lines(2), ENTRY], [(1, 0, "type"), (2, None, "type"), (2, None, "end")]),
    "a deal passed off as a ledger entry": (
        [ACCOUNT, *changed(15, "type", to="ledger_entry")],
        [(16, None, "type"), (12, None, "nonce"), (1, None, "balance_cents"), (17, None, "deals")],
    ),
    "scope": (changed(16, "scope", to="pair"), [(16, None, "scope")]),
    "allowance used to the cent": (staked(*WHOLE_ALLOWANCE, (1, 1, False), (1, 0, True), (2, 1, True)), []),
    "allowance exceeded": (staked(*WHOLE_ALLOWANCE, (1, 1, True)), [(52, 50, "rebated")]),
    "clock set back": (staked(*WHOLE_ALLOWANCE, (2, 1, True), (1, 1, False)), []),
    "large stake rebated": (staked((1, 1_000_01, False), (1, 1_000_01, True)), [(3, 1, "rebated")]),
    "rebate withheld": (staked((1, 500, False)), [(2, 0, "rebated")]),
    "another pair may have used the allowance": (staked((1, 500, False), (1, 499, True), scope="pair"), []),
    "later rebates show there was room": (
        staked((1, 500, False), (1, 499, True), (1, 1, True), scope="pair"),
        [(2, 0, "rebated")],
    ),
    "a later day is whole": (staked((1, 500, False), (2, 500, False), scope="pair"), [(3, 1, "rebated")]),
}

_TEXT = text_of(sample())
_LONGEST_LINE = _TEXT.replace("\n", " " * (MAX_LINE_CHARACTERS - _TEXT.index("\n")) + "\n", 1)

SAVED_AGAIN = {
    "BOM": codecs.BOM_UTF8 + _TEXT.encode(),
    "CRLF": _TEXT.replace("\n", "\r\n").encode(),
    "CR": _TEXT.replace("\n", "\r").encode(),
    "PowerShell": codecs.BOM_UTF16_LE + _TEXT.replace("\n", "\r\n").encode("utf-16-le"),
    "UTF-16 BE": codecs.BOM_UTF16_BE + _TEXT.encode("utf-16-be"),
    "UTF-16 LE, no BOM": _TEXT.encode("utf-16-le"),
    "UTF-16 BE, no BOM": _TEXT.encode("utf-16-be"),
    "blank lines": ("\n" + _TEXT.replace("\n", "\n \t\xa0\n")).encode(),
    "no last newline": _TEXT.rstrip().encode(),
    "jq -cS": text_of(sample(), sort_keys=True, separators=(",", ":")).encode(),
    "the longest line": _LONGEST_LINE.encode(),
}

UNREADABLE = {
    "empty": (b"\n", "is empty"),
    "CSV": ("".join(csv_lines(sample())).encode(), "is the CSV"),
    "array": (json.dumps(sample()).encode(), "is JSON, but"),
    "indented": (text_of(sample(), indent=2).encode(), "is JSON, but"),
    "API error": (b'{"status": 401}', "is JSON, but"),
    "sign-in page": (b"<!DOCTYPE html>\n", "is a web page"),
    "prose": (b"Dear diary\n", "not a Ganbate export"),
    "gzip": (gzip.compress(_TEXT.encode()), "compressed"),
    "zip": (zipped(_TEXT), "compressed"),
    "picture": (b"\x89PNG\r\n\x1a\n", "not whole UTF-8 or UTF-16"),
    "long line": (b" " + _LONGEST_LINE.encode(), "Line 1 is longer than 262,144"),
    "endless line": (_TEXT[: _TEXT.index("\n") + 1].encode() + b"x" * 3_000_000, "Line 2 is longer than 262,144"),
    "newer account": (text_of([ACCOUNT | {"format": 3}]).encode(), "format on line 1 is 3"),
    "newer format": (text_of(changed(1, "format", to=3)).encode(), "format on line 1 is 3"),
}
