"""Checking that a series of deals was rebated as the rule says."""

from collections.abc import Callable
from typing import Generic, TypeVar

from casino.baccarat.rebate import DAILY_ALLOWANCE_CENTS, MAX_REBATED_STAKE_CENTS, qualifies_for_rebate

# A clock that is set back can return to an earlier day, so this many days' allowances are remembered.
MAX_DAYS = 32
MAX_DOUBTS = 100

_WITHHELD = "is false, but the stake fitted the day's allowance"

Place = TypeVar("Place")


class RebateCheck(Generic[Place]):
    """A check of the rebates on an unbroken series of one player's deals, in the order played.

    The series may start in the middle of a day, after deals that we cannot see have used up the allowance. So a missing
    rebate on the first day is only a doubt. It becomes a fault if later rebates show that enough allowance was left, or
    if the series turns out to be the player's whole history.
    """

    def __init__(self, report: Callable[[Place, str], None], *, whole: bool = False) -> None:
        self._report, self._whole = report, whole
        self._first_day = ""
        self._used_cents: dict[str, int] = {}
        # Each doubt is stored with an amount. If the first day's rebated stakes reach it, the doubt is a fault.
        self._doubts: list[tuple[int, Place]] = []

    def add(self, place: Place, day: str, stake_cents: int, rebated: bool) -> None:
        self._first_day = self._first_day or day
        used_cents = self._used_cents.get(day, 0)
        fits = qualifies_for_rebate(stake_cents, DAILY_ALLOWANCE_CENTS - used_cents)
        if rebated and fits:
            self._use(day, stake_cents)
        elif rebated:
            limit = "the most that is rebated" if stake_cents > MAX_REBATED_STAKE_CENTS else "the day's allowance"
            self._report(place, f"is true, but the stake exceeds {limit}")
        elif fits and (self._whole or day != self._first_day or not stake_cents):
            self._report(place, _WITHHELD)
        elif fits and len(self._doubts) < MAX_DOUBTS:
            self._doubts.append((used_cents + stake_cents, place))

    def confirm_whole(self) -> None:
        """Report the remaining doubts as faults, now that the series is known to begin with the player's first deal."""
        self._prove_doubts(DAILY_ALLOWANCE_CENTS)

    def _use(self, day: str, stake_cents: int) -> None:
        self._used_cents[day] = self._used_cents.get(day, 0) + stake_cents
        if self._doubts and stake_cents and day == self._first_day:
            self._prove_doubts(self._used_cents[day])
        if len(self._used_cents) > MAX_DAYS:
            del self._used_cents[next(iter(self._used_cents))]

    def _prove_doubts(self, used_cents: int) -> None:
        for proof_cents, place in self._doubts:
            if proof_cents <= used_cents:
                self._report(place, _WITHHELD)
        self._doubts = [doubt for doubt in self._doubts if doubt[0] > used_cents]
