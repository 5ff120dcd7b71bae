"""Amounts in units, as system testers count them. One unit is the whole base bet."""

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from ganbate.money import format_coins, format_signed_coins


def format_units(cents: float, unit_cents: int, *, signed: bool = False) -> str:
    """Return the number alone, with up to two decimals."""
    size = f"{abs(cents) / unit_cents:,.2f}".rstrip("0").removesuffix(".")
    if size == "0":
        return size
    return f"−{size}" if cents < 0 else f"{'+' * signed}{size}"


def units_in_words(cents: float, unit_cents: int, *, signed: bool = False) -> str:
    units = format_units(cents, unit_cents, signed=signed)
    # Translators: A unit is the base bet. The number may have decimals.
    return ngettext("%(units)s unit", "%(units)s units", 1 if units.lstrip("+−") == "1" else 2) % {"units": units}


def units_and_coins(cents: float, unit_cents: int, *, signed: bool = False) -> str:
    coins = (format_signed_coins if signed else format_coins)(round(cents))
    amounts = {"units": units_in_words(cents, unit_cents, signed=signed), "coins": coins}
    return _("%(units)s (%(coins)s Coins)") % amounts
