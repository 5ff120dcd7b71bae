"""An export as CSV, with a row for each deal. It is for spreadsheets; the verifiers read only JSON Lines."""

import csv
from collections.abc import Iterable, Iterator, Sequence
from types import SimpleNamespace

from casino.baccarat.cards import rank_of, suit_of
from casino.baccarat.tables import ALL_SPOTS
from casino.serializers import Record

COLUMNS = (
    *("id", "created_at", "table", "server_seed_hash", "server_seed", "client_seed", "nonce"),
    *("player_cards", "player_points", "banker_cards", "banker_points", "winner"),
    *("stake_cents", "payout_cents", "net_cents", "rebated", "balance_cents"),
    *(f"{spot}_{amount}" for spot in ALL_SPOTS for amount in ("stake_cents", "payout_cents")),
)
ROOM_COLUMNS = (*COLUMNS, "seat", "shares", "seats_left_out")
_RANKS = ("2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K", "A")
_SUITS = "♠♥♦♣"


def csv_lines(records: Iterable[Record], columns: Sequence[str] = COLUMNS) -> Iterator[str]:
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
        row[f"{side}_cards"] = " ".join(_RANKS[rank_of(card)] + _SUITS[suit_of(card)] for card in deal[side]["cards"])
        row[f"{side}_points"] = deal[side]["points"]
    for wager in deal["wagers"]:
        row[f"{wager['spot']}_stake_cents"] = wager["stake_cents"]
        row[f"{wager['spot']}_payout_cents"] = wager["payout_cents"]
    return row
