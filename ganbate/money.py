"""Coins as people read and type them. Everywhere else an amount is whole cents."""

import re

from ganbate.refusals import RefusalError, excerpt

CENTS_PER_COIN = 100
MAX_AMOUNT_LENGTH = 32

# static/js/amounts.js reads amounts the same way; tests/vectors/amounts.json holds both to it.
_FULL_WIDTH = {code: code - 0xFEE0 for code in range(0xFF01, 0xFF5F)}
_INVISIBLE = re.compile("[\u200b-\u200f\u202a-\u202e\u2060\ufeff]")
_GAP = re.compile("[ \t\r\n\u00a0\u2007\u2009\u202f\u3000'’]+")
_UNIT = re.compile(r" ?coins?$", re.IGNORECASE | re.ASCII)
_NUMBER = re.compile(
    r"""(?P<whole>\d*
        | [1-9]\d{0,2} (?P<group>[ ,.]) \d{3} (?: (?P=group) \d{3} )*
        | [1-9]\d? (?P<lakh>,) (?: \d{2}, )+ \d{3}
    ) (?: (?P<point>[.,]) (?P<cents>\d{0,2}) )?""",
    re.VERBOSE | re.ASCII,
)
_DOT_AND_THREE_DIGITS = re.compile(r"[1-9]\d{0,2}\.\d{3}", re.ASCII)
_LONG_FRACTION = re.compile(r"[\d ,.]*[.,]\d{3,}", re.ASCII)


def format_coins(cents: int) -> str:
    coins, rest = divmod(abs(cents), CENTS_PER_COIN)
    return f"{'−' if cents < 0 else ''}{coins:,}.{rest:02}"


def format_whole_coins(cents: int) -> str:
    """With cents only if there are any."""
    return format_coins(cents).removesuffix(".00")


def format_signed_coins(cents: int) -> str:
    return f"{'+' if cents > 0 else ''}{format_coins(cents)}"


def parse_coins(typed: str) -> int:
    """Return the cents that someone meant by `typed`; blank is 0."""
    if len(typed) > MAX_AMOUNT_LENGTH:
        raise RefusalError("amount_too_long", f"An amount has at most {MAX_AMOUNT_LENGTH} characters.")
    text = _GAP.sub(" ", _INVISIBLE.sub("", typed).translate(_FULL_WIDTH)).strip(" ")
    if not text:
        return 0
    quoted = excerpt(text)
    text = _UNIT.sub("", text).removeprefix("+")
    if text.startswith(("-", "−")):
        raise RefusalError("negative_amount", f"{quoted} is negative. An amount is 0 or more.")
    if _DOT_AND_THREE_DIGITS.fullmatch(text):
        raise RefusalError(
            "ambiguous_amount",
            f"{quoted} can be read two ways. Type {text.replace('.', '')}, or use at most two decimals.",
        )
    number = _NUMBER.fullmatch(text)
    if number and (number["whole"] or number["cents"]):
        separator = number["group"] or number["lakh"]
        if not separator or separator != number["point"]:
            coins = int(re.sub(r"\D", "", number["whole"]) or 0)
            return coins * CENTS_PER_COIN + int((number["cents"] or "").ljust(2, "0"))
    if _LONG_FRACTION.fullmatch(text):
        raise RefusalError("amount_too_precise", f"{quoted} has more than two decimals.")
    raise RefusalError("not_an_amount", f"{quoted} is not an amount. Type a number such as 25 or 12.50.")
