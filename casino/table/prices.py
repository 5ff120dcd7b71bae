"""Prices as a casino prints them. They leave the stake out, so a return of 9.00× is 8 to 1."""

from fractions import Fraction
from typing import NamedTuple

from casino.baccarat.spots import MAIN_SPOTS, STAKE_BACK_HUNDREDTHS, Price, SpotRule
from ganbate.i18n.words import gettext as _
from ganbate.i18n.words import pgettext

# A price that falls short of even money by no more than this is printed as even money less a commission.
_MOST_COMMISSION_PERCENT = 10


class PrintedPrice(NamedTuple):
    # This fits the spot on a phone.
    short: str
    # A main spot also has room for the cases in which it pays something else.
    exceptions: list[str]
    # This has every price with its case.
    lines: list[str]


def to_one(hundredths: int) -> str:
    won = hundredths - STAKE_BACK_HUNDREDTHS
    if not won:
        # Translators: The price of a bet whose stake is only returned.
        return pgettext("price", "Push")
    if 0 < 100 - won <= _MOST_COMMISSION_PERCENT:
        # Translators: Banker's price, such as “1 to 1 less 5%”. It must fit a third of a phone's width.
        return _("%(price)s less %(commission)s") % {"price": _ratio(1, 1), "commission": f"{100 - won}%"}
    ratio = Fraction(won, 100)
    return _ratio(ratio.numerator, ratio.denominator) if ratio.denominator <= 2 else _ratio(_winnings(hundredths), 1)


def printed_price(rule: SpotRule) -> PrintedPrice:
    """Return a spot's prices in the reader's language. The return of a stake on a tie is left to the rules."""
    prices = sorted((price for price in rule.paytable if not _is_push_on_a_tie(price)), key=lambda p: bool(p.case))
    lines = list(dict.fromkeys(map(_with_case, prices)))
    amounts = sorted({price.hundredths for price in prices})
    if len(amounts) == 1:
        return PrintedPrice(to_one(amounts[0]), [], lines)
    if rule.spot in MAIN_SPOTS:
        return PrintedPrice(lines[0], lines[1:], lines)
    span = ("/" if len(amounts) == 2 else "–").join(map(_winnings, (amounts[0], amounts[-1])))
    return PrintedPrice(_ratio(span, 1), [], lines)


def _is_push_on_a_tie(price: Price) -> bool:
    return price.hundredths == STAKE_BACK_HUNDREDTHS and ("winner", "tie") in price.conditions


def _with_case(price: Price) -> str:
    if not price.case:
        return to_one(price.hundredths)
    # Translators: A price and when it is paid, such as “12 to 1 with two cards”.
    return pgettext("price", "%(price)s %(case)s") % {"price": to_one(price.hundredths), "case": _(price.case)}


def _winnings(hundredths: int) -> str:
    return f"{(hundredths - STAKE_BACK_HUNDREDTHS) / 100:g}"


def _ratio(won: object, staked: int) -> str:
    # Translators: A price as a casino prints it, such as “8 to 1”. It must fit a small box on a phone.
    return _("%(won)s to %(staked)s") % {"won": won, "staked": staked}
