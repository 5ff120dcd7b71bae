"""Checking an export line by line. static/js/proof/verify/export.js must report the same findings."""

import re
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import Any

from casino.baccarat.tables import TABLES
from casino.proof.verify.deal_check import Seeds, outcome_faults, read_terms
from casino.proof.verify.findings import FieldError, Finding, is_count, is_hex, should_be, should_equal
from casino.proof.verify.ledger_check import LedgerCheck
from casino.proof.verify.lines import WHAT_TO_USE, UnreadableError, not_an_export
from casino.proof.verify.rebates import RebateCheck
from casino.proof.verify.records import parse_record
from casino.proof.verify.room_check import has_share_left_out, own_share, room_deal_faults
from casino.proof.verify.shoe_check import ShoeCheck
from fairness.seeds import MAX_CLIENT_SEED_LENGTH
from fairness.stream import commitment

_FORMATS = (1, 2)
_LATE_START = "is not the first hand of shoe 1, though the file holds no earlier deal at this table"
_FIRST_TYPES = ("account", "seed_pair", "deal", "end", "room_export")
_CLIENT_SEED = re.compile(f"[^\0-\x1f\x7f-\x9f\ud800-\udfff]{{1,{MAX_CLIENT_SEED_LENGTH}}}")


@dataclass(slots=True)
class Tally:
    seed_pairs: int = 0
    deals: int = 0
    sealed_deals: int = 0
    findings: int = 0
    # Deals in rooms are counted apart from `deals`.
    room_deals: int = 0
    rounds_with_share_left_out: int = 0
    # These are the deals from a running shoe whose deal before is not in the file.
    shoes_taken_as_given: int = 0


@dataclass(slots=True)
class _SeedPair:
    line: int
    record: dict[str, Any]
    sealed: bool
    # This is None if the seed is sealed or wrong. A wrong seed is then one finding, and not one for every deal.
    seeds: Seeds | None
    deals: int = 0
    next_nonce: int = 0


def check_export(lines: Iterable[tuple[int, str]], report: Callable[[Finding], None]) -> Tally:
    """Check an export, reporting each finding as it is made. Raise UnreadableError if it is not an export."""
    check = _ExportCheck(report)
    for number, line in lines:
        if check.ended:
            check.fail(number, None, "type", "this line comes after the closing line; check each export by itself")
            break
        check.read(number, line)
    check.finish()
    return check.tally


class _ExportCheck:
    def __init__(self, report: Callable[[Finding], None]) -> None:
        self.tally = Tally()
        self.ended = False
        self._report = report
        self._line = 0
        # “Download my data” starts with an account and its ledger. Without a wallet, the account is its only line.
        self._ledger: LedgerCheck | None = None
        self._walletless_line = 0
        self._is_of_rooms = False
        # A seed or share is known once used, so reusing one is a fault. These map each to the line where it first came.
        self._commitment_lines: dict[str, int] = {}
        self._share_lines: dict[str, int] = {}
        self._seed_pair: _SeedPair | None = None
        self._shoes = ShoeCheck()
        self._rebates = RebateCheck[tuple[int, int]](lambda place, problem: self.fail(*place, "rebated", problem))

    def fail(self, line: int, nonce: int | None, field: str, problem: str) -> None:
        self.tally.findings += 1
        self._report(Finding(line, nonce, field, problem))

    def read(self, number: int, line: str) -> None:
        record = parse_record(line)
        if not self._line and (isinstance(record, str) or record.get("type") not in _FIRST_TYPES):
            raise not_an_export(line)
        is_first, self._line = not self._line, number
        if isinstance(record, str):
            self._fail_here("type", record)
        elif (kind := record.get("type")) == "end":
            self._read_end(record)
        elif self._is_of_rooms and kind == "room_deal":
            self._read_room_deal(record)
        elif self._is_of_rooms:
            self._fail_here("type", should_be("room_deal or end", kind))
        elif kind == "deal":
            self._read_deal(record)
        elif kind == "seed_pair":
            self._read_seed_pair(record)
        elif kind == "room_export" and is_first:
            self._check_format(record)
            self._is_of_rooms = True
        elif kind == "account" and is_first:
            self._check_format(record)
            self._ledger = LedgerCheck(number, record, lambda line, *fault: self.fail(line, None, *fault))
            self._walletless_line = number if record.get("balance_cents", 0) is None else 0
        elif kind != "ledger_entry" or not self._ledger or self._seed_pair:
            self._fail_here("type", should_be("seed_pair, deal or end", kind))
        else:
            self._ledger.add_entry(number, record)
            if record.get("room_deal") is not None:
                self._read_room_deal(record["room_deal"])

    def finish(self) -> None:
        self.tally.shoes_taken_as_given = self._shoes.taken_as_given
        if not self._line:
            raise UnreadableError(f"This file is empty. {WHAT_TO_USE}")
        if not self.ended and self._line != self._walletless_line:
            self._fail_here("end", "the closing line is missing, so the file was cut short; download it again")

    def _fail_here(self, field: str, problem: str) -> None:
        self.fail(self._line, None, field, problem)

    def _check_format(self, record: dict[str, Any]) -> None:
        if not is_count(version := record.get("format")) or version not in _FORMATS:
            problem = should_be(" or ".join(map(str, _FORMATS)), version)
            raise UnreadableError(f"The format on line {self._line} {problem}. Use a newer verifier, or export again.")

    def _read_seed_pair(self, record: dict[str, Any]) -> None:
        self._check_format(record)
        if earlier := self._seed_pair:
            self._close_seed_pair()
            if earlier.sealed:
                self.fail(earlier.line, None, "server_seed", "is withheld, but only the last pair may be sealed")
            promised, found = earlier.record.get("next_server_seed_hash"), record.get("server_seed_hash")
            if is_hex(promised) and found != promised:
                self._fail_here("server_seed_hash", should_be(f"the next commitment on line {earlier.line}", found))
        if first := self._earlier_commitment_line(record):
            self._fail_here("server_seed_hash", f"is also on line {first}, but a server seed is used only once")
        self.tally.seed_pairs += 1
        self._seed_pair = _SeedPair(self._line, record, record.get("server_seed") is None, self._read_seeds(record))

    def _earlier_commitment_line(self, record: dict[str, Any]) -> int:
        """Note a record's commitment. Return the line that had it before, or 0."""
        if not is_hex(server_seed_hash := record.get("server_seed_hash")):
            return 0
        first = self._commitment_lines.setdefault(server_seed_hash, self._line)
        return 0 if first == self._line else first

    def _read_seeds(self, record: dict[str, Any]) -> Seeds | None:
        for field in ("server_seed_hash", "next_server_seed_hash"):
            if not is_hex(record.get(field)):
                self._fail_here(field, should_be("64 lower-case hex digits", record.get(field)))
        server_seed, client_seed = record.get("server_seed"), record.get("client_seed")
        if type(client_seed) is not str or not _CLIENT_SEED.fullmatch(client_seed):
            self._fail_here("client_seed", should_be("1 to 64 characters, none a control character", client_seed))
        elif is_hex(server_seed) and commitment(server_seed) == record.get("server_seed_hash"):
            return Seeds(server_seed, client_seed)
        elif server_seed is not None:
            self._fail_here("server_seed", should_be("the seed whose SHA-256 is server_seed_hash", server_seed))
        return None

    def _close_seed_pair(self) -> None:
        if (seed_pair := self._seed_pair) and not (
            is_count(count := seed_pair.record.get("nonce")) and count == seed_pair.deals
        ):
            self.fail(
                seed_pair.line, None, "nonce", should_be(f"{seed_pair.deals}, the count of this pair's deals", count)
            )

    def _read_deal(self, deal: dict[str, Any]) -> None:
        self.tally.deals += 1
        line, seed_pair = self._line, self._seed_pair
        nonce = deal["nonce"] if is_count(deal.get("nonce")) else None
        if seed_pair is None:
            self.fail(line, nonce, "type", "this deal comes before any seed pair")
            return
        seed_pair.deals += 1
        self.tally.sealed_deals += seed_pair.sealed
        if nonce is not None and nonce != seed_pair.next_nonce:
            cause = "a gap" if nonce > seed_pair.next_nonce else "a repeat, or out of order"
            self.fail(line, nonce, "nonce", f"{should_equal(seed_pair.next_nonce, nonce)} ({cause})")
        seed_pair.next_nonce = (seed_pair.next_nonce if nonce is None else nonce) + 1
        for field in ("server_seed_hash", "client_seed"):
            if type(own := seed_pair.record.get(field)) is str and deal.get(field) != own:
                self.fail(line, nonce, field, should_equal(own, deal.get(field)))
        try:
            terms = read_terms(deal)
            if TABLES[terms.table].rebate:
                self._rebates.add((line, terms.nonce), terms.day, terms.stake_cents, terms.rebated)
            faults = outcome_faults(deal, terms, seed_pair.seeds)
        except FieldError as error:
            faults = [error.fault]
        faults += self._shoes.add(line, deal, in_room=False, is_sound=not faults)
        for fault in faults:
            self.fail(line, nonce, *fault)
        if self._ledger:
            self._ledger.add_deal(line, deal, is_sound=not faults)

    def _read_room_deal(self, deal: Any) -> None:
        self.tally.room_deals += 1
        if type(deal) is not dict:
            self._fail_here("room_deal", should_be("a deal", deal))
            return
        faults = room_deal_faults(deal)
        if first := self._earlier_commitment_line(deal):
            faults.append(("server_seed_hash", f"is also on line {first}, but a round has one deal for a player"))
        if not faults and (first := self._share_lines.setdefault(own_share(deal), self._line)) != self._line:
            faults.append(("seat", f"has the share that it had on line {first}, so the house knew it beforehand"))
        faults += self._shoes.add(self._line, deal, in_room=True, is_sound=not faults)
        self.tally.rounds_with_share_left_out += not faults and has_share_left_out(deal)
        for fault in faults:
            self.fail(self._line, deal["nonce"] if is_count(deal.get("nonce")) else None, *fault)
        if self._ledger:
            self._ledger.add_deal(self._line, deal, is_sound=not faults)

    def _read_end(self, record: dict[str, Any]) -> None:
        self.ended = True
        self._close_seed_pair()
        if self._ledger:
            self._ledger.finish()
        scope = record.get("scope")
        if self._is_of_rooms:
            if scope != "rooms":
                self._fail_here("scope", should_equal("rooms", scope))
        elif scope == "all":
            self._rebates.confirm_whole()
            for place in self._shoes.late_starts:
                self.fail(*place, "shoe", _LATE_START)
        elif self._ledger:
            self._fail_here("scope", should_equal("all", scope))
        elif scope != "pair" or self.tally.seed_pairs != 1:
            self._fail_here("scope", should_be("all, or pair for exactly one pair", scope))
        counts = {} if self._is_of_rooms else {"pairs": self.tally.seed_pairs, "deals": self.tally.deals}
        if self._is_of_rooms or self.tally.room_deals or "room_deals" in record:
            counts["room_deals"] = self.tally.room_deals
        for field, count in counts.items():
            if not is_count(record.get(field)) or record[field] != count:
                self._fail_here(field, should_equal(count, record.get(field)))
