"""Coins and other numbers as people read and type them. Everywhere else an amount is whole cents."""

import math
import re
from functools import lru_cache, partial
from typing import NamedTuple

from ganbate.i18n.words import gettext as _
from ganbate.i18n.words import gettext_noop
from ganbate.refusals import RefusalError, excerpt

CENTS_PER_COIN = 100
MAX_AMOUNT_LENGTH = 32

# static/js/amounts.js must read amounts as this module does. tests/vectors/amounts.json tests them both.
_MARKS = {code: code - 0xFEE0 for code in range(0xFF01, 0xFF5F)} | str.maketrans("。｡、،", "..,,")
_INVISIBLE = re.compile("[\u061c\u200b-\u200f\u202a-\u202e\u2060\u2066-\u2069\ufeff]")
# U+066C is Arabic's thousands mark, so it counts as a gap. U+066B, in the next pattern, is its decimal point.
_GAP = re.compile("[ \t\r\n\u00a0\u2007\u2009\u202f\u3000'’\u066c]+")
_NUMBER = re.compile(
    r"""(?P<whole>\d*
        | [1-9]\d{0,2} (?P<group>[ ,.]) \d{3} (?: (?P=group) \d{3} )*
        | [1-9]\d? (?P<lakh>,) (?: \d{2}, )+ \d{3}
    ) (?: (?P<point>[.,\u066b]) (?P<fraction>\d*) )?""",
    re.VERBOSE,
)
_THOUSANDS_OR_DECIMALS = re.compile(r"[1-9]\d{0,2}([.,])\d{3}")
# These are the Chinese, Japanese and Korean words for 10,000, 1,000, 100 and 10, each with its number of zeros.
_SCALES = (("[万萬만]", 4), ("[千천]", 3), ("[百백]", 2), ("[十십]", 1))
# These are their words for 0 to 9. A word's index, modulo ten, is its value.
_DIGIT_WORDS = "〇一二三四五六七八九영일이삼사오육칠팔구零"
_BESIDE_A_SCALE = re.compile(r"(?:\d+|[1-9]\d{0,2}(?:,\d{3})+)(?:\.\d+)?")
_TOO_PRECISE = {
    2: gettext_noop("%(typed)s has more than two decimals."),
    4: gettext_noop("%(typed)s has more than four decimals."),
    5: gettext_noop("%(typed)s has more than five decimals."),
}


class Quantity(NamedTuple):
    """A kind of number that people type. The defaults are those of Coins."""

    too_long: str = gettext_noop("An amount has at most %(most)s characters.")
    negative: str = gettext_noop("%(typed)s is negative. An amount is 0 or more.")
    unreadable: str = gettext_noop("%(typed)s is not an amount. Type a number such as 25 or 12.50.")
    unit_pattern: str = " ?(coins?|コイン|코인|[个個]?(游戏币|遊戲幣))$"
    decimals: int = 2
    # 1,125 and 1.125 could each mean thousands or decimals. A mark that is listed here means thousands. Any other is
    # refused as ambiguous, unless the number in thousands would exceed `most`, and then it means decimals.
    thousands_marks: str = ","
    most: float = math.inf


def format_coins(cents: int) -> str:
    coins, rest = divmod(abs(cents), CENTS_PER_COIN)
    return f"{'−' if cents < 0 else ''}{coins:,}.{rest:02}"


def format_whole_coins(cents: int) -> str:
    """Format an amount in Coins, showing cents only if there are any."""
    return format_coins(cents).removesuffix(".00")


def format_signed_coins(cents: int) -> str:
    return f"{'+' if cents > 0 else ''}{format_coins(cents)}"


def tidy_number(typed: str) -> str:
    """Return `typed` with any script's digits and marks in ASCII, and each gap as one space."""
    text = _GAP.sub(" ", _INVISIBLE.sub("", typed).translate(_MARKS)).strip(" ")
    return re.sub(r"\d", lambda digit: str(int(digit[0])), text)


@lru_cache(maxsize=1024)  # Players stake the same few amounts again and again.
def parse_coins(typed: str) -> int:
    """Return the cents that someone meant by `typed`; blank is 0."""
    return parse_number(typed, Quantity())


def parse_number(typed: str, kind: Quantity) -> int:
    """Return the number that someone typed, times ten to the power of `kind.decimals`. Blank text is 0."""
    if len(typed) > MAX_AMOUNT_LENGTH:
        raise RefusalError("amount_too_long", _(kind.too_long) % {"most": MAX_AMOUNT_LENGTH})
    if not (text := tidy_number(typed)):
        return 0
    quoted = excerpt(text)
    text = re.sub(kind.unit_pattern, "", text, flags=re.IGNORECASE).removeprefix("+")
    if written := _from_words(text, as_spoken=False):
        if (spoken := _from_words(text, as_spoken=True)) != written:
            raise _ambiguous(quoted, spoken, written)
        text = written
    text, has_k = re.subn("(?i) ?[kк]$", "", text)
    if text.startswith(("-", "−")):
        raise RefusalError("negative_amount", _(kind.negative) % {"typed": quoted})
    if unclear := _THOUSANDS_OR_DECIMALS.fullmatch(text):
        large = int(text.replace(unclear[1], "")) * (1000 if has_k else 1)
        if unclear[1] in kind.thousands_marks and not has_k:
            text = str(large)
        elif large <= kind.most:
            raise _ambiguous(quoted, str(large), "" if large % 10 else f"{large / 1000:g}")
    number = _NUMBER.fullmatch(text)
    if not (number and re.search(r"\d", text)) or number["point"] == (number["group"] or number["lakh"] or ""):
        raise RefusalError("not_an_amount", _(kind.unreadable) % {"typed": quoted})
    fraction, places = number["fraction"] or "", kind.decimals + 3 * has_k
    if len(fraction) > places:
        detail = _(_TOO_PRECISE[places]) if places in _TOO_PRECISE else _("%(typed)s has more than %(most)s decimals.")
        raise RefusalError("amount_too_precise", detail % {"typed": quoted, "most": places})
    return int(re.sub(r"\D", "", number["whole"]) + fraction.ljust(places, "0"))


def _from_words(text: str, *, as_spoken: bool) -> str:
    """Return a number such as 1万5千 or 三百 in plain digits, or nothing if it has no such word or is malformed.

    In speech 1万5 is short for 1.5万, and in writing it is 10005.
    """
    # After a digit, 两 and 일 are units, as in 50两 and 100일, so they are not read as digits there.
    figures = re.sub("[两兩](?=[百千万萬])", "二", text)
    figures = re.sub(rf"(?<!\d)[{_DIGIT_WORDS}]", lambda word: str(_DIGIT_WORDS.index(word[0]) % 10), figures)
    has_words = figures != text or any(re.search(scale, text) for scale, _zeros in _SCALES)
    return _in_digits(figures, as_spoken=as_spoken) if has_words else ""


def _in_digits(text: str, *, as_spoken: bool, level: int = 0) -> str:
    if level == len(_SCALES):
        return text.replace(",", "") if _BESIDE_A_SCALE.fullmatch(text) else ""
    scale, zeros = _SCALES[level]
    smaller = partial(_in_digits, as_spoken=as_spoken, level=level + 1)
    before, *after = re.split(f" ?{scale} ?", text)
    if not after:
        return smaller(text)
    count, rest = smaller(before or "1"), after[0] and smaller(after[0])
    whole, _point, fraction = count.partition(".")
    if not count or len(after) > 1 or (after[0] and (fraction or not rest or len(rest.partition(".")[0]) > zeros)):
        return ""
    if as_spoken and re.fullmatch(r"[1-9]\d?(\.\d+)?", after[0]):
        fraction = rest.replace(".", "")
    elif rest:
        fraction = "0" * (zeros - len(rest.partition(".")[0])) + rest.replace(".", "")
    return f"{whole}{fraction[:zeros].ljust(zeros, '0')}.{fraction[zeros:]}".removesuffix(".")


def _ambiguous(quoted: str, large: str, small: str) -> RefusalError:
    """Return a refusal that offers both readings. `small` is blank if that reading would have too many decimals."""
    if small:
        detail = _("%(typed)s can be read two ways. Type %(large)s or %(small)s.")
    else:
        detail = _("%(typed)s can be read two ways. Type %(large)s or use at most two decimals.")
    return RefusalError("ambiguous_amount", detail % {"typed": quoted, "large": large, "small": small})
