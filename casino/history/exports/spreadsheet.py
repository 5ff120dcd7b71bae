"""An export as CSV, with a row for each deal. It is for spreadsheets; the verifiers read only JSON Lines."""

import csv
from collections.abc import Iterable, Iterator
from types import SimpleNamespace

from casino.baccarat.cards import rank_of, suit_of
from casino.baccarat.tables import ALL_SPOTS, TABLES
from casino.history.exports.formats import FORMAT_1_TABLES
from casino.models.shoes import SHOE_COLUMNS
from casino.serializers import Record

_FIRST_SPOTS = TABLES[FORMAT_1_TABLES[0]].spots
_AMOUNTS = ("stake_cents", "payout_cents")
_COLUMNS = (
    *("id", "created_at", "table", "server_seed_hash", "server_seed", "client_seed", "nonce"),
    *("player_cards", "player_points", "banker_cards", "banker_points", "winner"),
    *("stake_cents", "payout_cents", "net_cents", "rebated", "balance_cents"),
    *(f"{spot}_{amount}" for spot in _FIRST_SPOTS for amount in _AMOUNTS),
)
_ROOM_COLUMNS = ("seat", "shares", "seats_left_out")
# These come last, so that a spreadsheet made for format 1 finds each of its columns in the same place.
_FORMAT_2_COLUMNS = (
    *SHOE_COLUMNS,
    *(f"{spot}_{amount}" for spot in ALL_SPOTS if spot not in _FIRST_SPOTS for amount in _AMOUNTS),
)
_RANKS = ("2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K", "A")
_SUITS = "♠♥♦♣"


def csv_lines(records: Iterable[Record], version: int = 1, *, with_rooms: bool = False) -> Iterator[str]:
    columns = [*_COLUMNS, *(_ROOM_COLUMNS if with_rooms else ()), *(_FORMAT_2_COLUMNS if version > 1 else ())]
    # Without the byte order mark, Excel reads UTF-8 as the local code page.
    yield "\ufeff" + ",".join(columns) + "\r\n"
    # `writerow` returns whatever the file's `write` returns. With `str` as `write`, that is the line itself.
    writer = csv.DictWriter(SimpleNamespace(write=str), columns, extrasaction="ignore")
    server_seed = None
    for record in records:
        if record["type"] == "seed_pair":
            server_seed = record["server_seed"]
        elif record["type"] == "deal":
            yield writer.writerow(_row(record, server_seed))
        elif record["type"] == "room_deal":
            yield writer.writerow(_room_row(record))


def _room_row(deal: Record) -> Record:
    return _row(deal, deal["server_seed"]) | {
        "shares": ":".join(entry["share"] for entry in deal["roster"] if entry["share"]),
        "seats_left_out": " ".join(str(entry["seat"]) for entry in deal["roster"] if not entry["share"]),
    }


def _row(deal: Record, server_seed: str | None) -> Record:
    row = deal | {
        "server_seed": server_seed,
        # A spreadsheet would run a seed like =1+1, and reformat 007 or 3/4. An apostrophe keeps it as text.
        "client_seed": f"'{deal['client_seed']}",
        "net_cents": deal["payout_cents"] - deal["stake_cents"],
        "rebated": "true" if deal["rebated"] else "false",
    }
    for side in ("player", "banker"):
        row[f"{side}_cards"] = " ".join(map(_card_name, deal[side]["cards"]))
        row[f"{side}_points"] = deal[side]["points"]
    for wager in deal["wagers"]:
        row[f"{wager['spot']}_stake_cents"] = wager["stake_cents"]
        row[f"{wager['spot']}_payout_cents"] = wager["payout_cents"]
    if shoe := deal.get("shoe"):
        row |= {"shoe_number": shoe["number"], "shoe_hand": shoe["hand"], "cards_left": shoe["cards_left"]}
        # Without the apostrophe, a spreadsheet would round the 52 digits as a number.
        row["unseen"] = f"'{shoe['unseen']}"
        row["burn_card"] = "" if shoe["burn_card"] is None else _card_name(shoe["burn_card"])
    return row


def _card_name(card: int) -> str:
    return _RANKS[rank_of(card)] + _SUITS[suit_of(card)]
