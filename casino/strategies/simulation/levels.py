"""The runs' total stakes under a list of rules, to the same 30 decimals of a cent as `Run` keeps.

Floats would round differently from a real run. Halving a stake and adding 1.00, for example, must never reach 2.00.
"""

from math import gcd

import numpy as np

from casino.strategies.rules import FACTOR_UNIT
from casino.strategies.simulation import Array
from casino.strategies.staking import STAKE_DECIMALS

# A long number is split into limbs of ten digits, so that multiplying one cannot overflow 64 bits.
_LIMB_DIGITS = 10
_LIMB = 10**_LIMB_DIGITS
# Any total past this is past the table's maximum, and so ends its run.
_CEILING_CENTS = 10**9
_LARGEST_PRODUCT = 2**62


class Levels:
    """Each total is a row of 64-bit limbs, the highest first. Only the highest has a sign, or more than ten digits."""

    def __init__(self, runs: int, cents: int, *, with_decimals: bool) -> None:
        decimals = [np.zeros(runs, np.int64) for _ in range(STAKE_DECIMALS // _LIMB_DIGITS if with_decimals else 0)]
        self._limbs: list[Array] = [np.full(runs, cents, np.int64), *decimals]
        # This is the index of the limb of whole cents. It is 0 unless a total has grown too large for one limb.
        self._units = 0

    def set(self, rows: Array, cents: int) -> None:
        for limb in self._limbs:
            limb[rows] = 0
        self.add(rows, cents)

    def add(self, rows: Array, cents: int) -> None:
        carry: Array | int = cents
        for limb in self._limbs[self._units : 0 : -1]:
            total = limb[rows] + carry
            carry = total // _LIMB
            limb[rows] = total - carry * _LIMB
        self._limbs[0][rows] += carry

    def multiply(self, rows: Array, factor_units: int) -> None:
        common = gcd(factor_units, FACTOR_UNIT)
        multiplier, divisor = factor_units // common, FACTOR_UNIT // common
        # A total that is too large is still kept whole, because a later rule may bring it back down.
        if int(abs(self._limbs[0][rows]).max()) * multiplier > _LARGEST_PRODUCT:
            self._limbs[:1] = np.divmod(self._limbs[0], _LIMB)
            self._units += 1
        products = [limb[rows] for limb in self._limbs]
        if multiplier > 1:
            products = _times(products, multiplier)
        if divisor > 1:
            products = _over(products, divisor)
        for limb, product in zip(self._limbs, products, strict=True):
            limb[rows] = product

    def split(self, base_stakes_cents: list[int]) -> list[Array]:
        """Split each total over the spots as the base bet is, rounding each spot down to a cent."""
        whole, *lower = self._limbs[: self._units + 1]
        for limb in lower:
            whole = np.clip(whole, -1, 1) * _LIMB + limb
        whole = np.clip(whole, -1, _CEILING_CENTS)
        self._limbs, self._units = [whole, *self._limbs[self._units + 1 :]], 0
        base_cents = sum(base_stakes_cents) or 1
        return [
            np.maximum(whole if cents == base_cents else _times(self._limbs, cents)[0] // base_cents, 0)
            for cents in base_stakes_cents
        ]


def _times(digits: list[Array], multiplier: int) -> list[Array]:
    """Multiply limbs, carrying from the last to the first."""
    products = [each * multiplier for each in digits]
    for place in range(len(products) - 1, 0, -1):
        carry = products[place] // _LIMB
        products[place] -= carry * _LIMB
        products[place - 1] += carry
    return products


def _over(digits: list[Array], divisor: int) -> list[Array]:
    """Divide limbs by long division, rounding down."""
    dividend, quotients = digits[0], [digits[0] // divisor]
    for each in digits[1:]:
        dividend = (dividend - quotients[-1] * divisor) * _LIMB + each
        quotients.append(dividend // divisor)
    return quotients
