"""Checking the ledger in "Download my data". static/js/proof/verify/ledger.js must report the same findings."""

from collections.abc import Callable
from typing import Any, NamedTuple

from casino.proof.verify.findings import is_count, is_deal_id, should_be, should_equal


class _Entry(NamedTuple):
    line: int
    amount_cents: int
    balance_cents: int


class LedgerCheck:
    """A check that the ledger adds up, and that it paid what each deal says.

    The site reads the account, then the ledger, then the seed pairs' deals, and the player may play on meanwhile.
    So the account's balance may be an earlier one, and the newest deals may have no entry.
    """

    def __init__(self, line: int, account: dict[str, Any], report: Callable[[int, str, str], None]) -> None:
        self._report = report
        self._account_line, self._account_cents = line, account.get("balance_cents")
        self._has_reached_account = False
        # This is None after an entry that could not be read, so that one bad entry is one finding.
        self._balance_cents: int | None = 0
        self._awaiting_deal: dict[str, _Entry] = {}
        self._unpaid_line = 0

    def add_entry(self, line: int, entry: dict[str, Any]) -> None:
        before, self._balance_cents = self._balance_cents, None
        amount_cents, balance_cents = entry.get("amount_cents"), entry.get("balance_cents")
        if type(amount_cents) is not int or not is_count(abs(amount_cents)):
            self._report(line, "amount_cents", should_be("whole cents", amount_cents))
            return
        if not is_count(balance_cents):
            self._report(line, "balance_cents", should_be("whole cents from 0", balance_cents))
            return
        if before is not None and balance_cents - amount_cents != before:
            self._report(line, "balance_cents", should_be(f"{before} plus amount_cents", balance_cents))
        self._balance_cents = balance_cents
        self._has_reached_account |= is_count(self._account_cents) and balance_cents == self._account_cents
        kind, deal_id = entry.get("kind"), entry.get("deal_id")
        if type(kind) is not str:
            self._report(line, "kind", should_be("text", kind))
        elif kind != "deal":
            if deal_id is not None or entry.get("room_deal") is not None:
                self._report(line, "kind", should_equal("deal", kind))
        elif not is_deal_id(deal_id) or deal_id in self._awaiting_deal:
            self._report(line, "deal_id", should_be("the id of a deal with no other entry", deal_id))
        else:
            self._awaiting_deal[deal_id] = _Entry(line, amount_cents, balance_cents)

    def add_deal(self, line: int, deal: dict[str, Any], *, is_sound: bool) -> None:
        """Match a deal to its ledger entry. If the deal already has a finding, its amounts are not compared again."""
        entry = self._awaiting_deal.pop(deal["id"], None) if is_deal_id(deal.get("id")) else None
        if not is_sound:
            return
        if entry is None:
            self._unpaid_line = self._unpaid_line or line
            return
        if self._unpaid_line:
            self._report(self._unpaid_line, "id", "is in no ledger entry, though a later deal's is")
            self._unpaid_line = 0
        if entry.amount_cents != (net_cents := deal["payout_cents"] - deal["stake_cents"]):
            wanted = f"{net_cents}, the net of the deal on line {line}"
            self._report(entry.line, "amount_cents", should_be(wanted, entry.amount_cents))
        if entry.balance_cents != deal["balance_cents"]:
            wanted = f"{entry.balance_cents}, as in its entry on line {entry.line}"
            self._report(line, "balance_cents", should_be(wanted, deal["balance_cents"]))

    def finish(self) -> None:
        for entry in self._awaiting_deal.values():
            self._report(entry.line, "deal_id", "names a deal that is not in the file")
        if not self._has_reached_account:
            self._report(self._account_line, "balance_cents", should_be("a balance in the ledger", self._account_cents))
