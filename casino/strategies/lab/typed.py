"""The parts of a system as people write them in a notebook: patterns, ladders, a count's tags and stops."""

import re
import unicodedata

from django.utils.translation import gettext as _

from casino.strategies.forms import read_line
from casino.strategies.selections import MAX_TRUE_COUNT, TAG_COUNT
from casino.strategies.winner_words import BANKER, PLAYER, TIE
from ganbate.money import parse_coins, tidy_number
from ganbate.refusals import RefusalError, excerpt

_MAX_CHARACTERS = 200
_COUNTING_WORDS = (("one", "two", "three", "four", "five", "six", "seven", "eight", "nine"), "一二三四五六七八九")
_COUNTS = {word: count for words in _COUNTING_WORDS for count, word in enumerate(words, start=1)}
_COUNTS |= {"两": 2, "兩": 2}
# A side may be repeated by a count before it, as in 3B and 三连庄, or after it, as in Bx3.
_WINNERS = re.compile(
    rf"""(?: (?P<before> [1-9][0-9]? | {"|".join(_COUNTS)} ) \s? [x×*个個连連]? \s? )?
    (?: (?P<B> (?:{BANKER})s? | b ) | (?P<P> (?:{PLAYER})s? | p ) )
    (?: \s? [x×*] \s? (?P<after> [1-9][0-9]? ) )?""",
    re.VERBOSE,
)
_BETWEEN_WINNERS = re.compile(r"[\s,.;/>→、。・\-\u2010-\u2015−ー\"“”「」]*")
_MINUS = "[-\u2010-\u2015−ー]"
_TIE = re.compile(f"{TIE}|t(?![a-z])|t[bpt]")
_UNITS = re.compile(" ?(units?|u|[个個]?(单位|單位)|単位|ユニット|유닛|단위)$", re.IGNORECASE)
_COINS = re.compile("(coins?|コイン|코인|游戏币|遊戲幣)$", re.IGNORECASE)


def read_winners(typed: str, most: int) -> str:
    """Return a pattern as the letters B and P. It may be typed as `bbp`, `B-B-P`, `2B P`, `庄庄闲` or in words."""
    text, letters = unicodedata.normalize("NFKC", _short(typed)).lower(), ""
    while text := _BETWEEN_WINNERS.sub("", text, count=1):
        if not (found := _WINNERS.match(text)):
            if _TIE.match(text):
                raise _invalid(_("ties are left out of a pattern, so use only B and P."))
            detail = _("%(typed)s is not Banker or Player. Type letters such as BBP.")
            raise _invalid(detail % {"typed": excerpt(typed.strip())})
        before = found["before"] or "1"
        letters += ("B" if found["B"] else "P") * (_COUNTS.get(before) or int(before)) * int(found["after"] or 1)
        text = text[found.end() :]
    if not 1 <= len(letters) <= most:
        raise _invalid(_("type 1 to %(most)s winners, such as BBP.") % {"most": most})
    return letters


def read_steps(typed: str) -> tuple[int, ...]:
    """Return a ladder's steps, typed as `1-2-4`, `1 2 4` or `1 → 2 → 4 units`."""
    text = re.sub(" ?(-?>|→|・) ?", "-", _UNITS.sub("", tidy_number(_short(typed)))).rstrip("- ")
    if not (steps := read_line(text, blank=())):
        raise _invalid(_("type the stakes, such as 1-2-4."))
    return steps


def read_tags(typed: str) -> list[int]:
    words = re.findall(r"[^ ,;/\[\]()]+", _signed(typed))
    if len(words) != TAG_COUNT or not all(re.fullmatch("[-+]?[0-9]{1,9}", word) for word in words):
        raise _invalid(_("type ten whole numbers, for the ace, 2 to 9, and the tens."))
    return list(map(int, words))


def read_true_count(typed: str) -> int:
    if not re.fullmatch("[-+]?[0-9]{1,9}", text := _signed(typed)) or abs(int(text)) > MAX_TRUE_COUNT:
        raise _invalid(_("type a whole number of up to %(most)s, such as 4.") % {"most": f"{MAX_TRUE_COUNT:,}"})
    return int(text)


def read_stop(typed: str, unit_cents: int, *, in_units: bool, is_loss: bool) -> int | None:
    """Return a stop in cents, or None if it is blank. A typed word, as in `5 units`, overrules `in_units`."""
    if not (text := tidy_number(_short(typed))):
        return None
    amount, names_units = _UNITS.subn("", re.sub(f"^{_MINUS} ?" if is_loss else r"^\+ ?", "", text))
    cents = parse_coins(amount)
    if names_units or (in_units and not _COINS.search(text)):
        # Round up, so that a small part of a unit never comes to nothing.
        cents = -(-cents * unit_cents // 100)
    if not cents:
        raise _invalid(_("it is more than 0. Leave the field blank for no stop."))
    return cents


def _signed(typed: str) -> str:
    return re.sub(_MINUS, "-", tidy_number(_short(typed)))


def _short(typed: str) -> str:
    if len(typed) > _MAX_CHARACTERS:
        raise _invalid(_("it has at most %(most)s characters.") % {"most": _MAX_CHARACTERS})
    return typed


def _invalid(detail: str) -> RefusalError:
    return RefusalError("invalid_system", detail)
