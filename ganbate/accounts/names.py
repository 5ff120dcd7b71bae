"""The names of accounts, seats and strategies.

A name is stored as it was typed. Names are compared by a key that ignores case, Unicode form and invisible characters.
"""

import unicodedata

import regex

from ganbate.i18n.words import gettext as _
from ganbate.refusals import RefusalError

MAX_NAME_LENGTH = 32
# Normalising a name can make it several times longer.
MAX_KEY_LENGTH = MAX_NAME_LENGTH * 4
GUEST_PREFIX = "guest-"

# The Hangul fillers and the empty Braille cell look like a space, though Unicode does not call them one.
_BLANK = regex.compile("[\u115f\u1160\u3164\uffa0\u2800]")
_INVISIBLE = regex.compile(r"\p{Default_Ignorable_Code_Point}")
# Some invisible characters are part of a spelling, and those alone may stay in a name.
_SPELLING = regex.compile(
    r"""
    (?<=[^\x00-\x7f\u200c\u200d]) [\u200c\u200d] (?=\S)     # A joiner, in a Persian or Indic word or between emoji
    | (?<=\p{Emoji}) [\ufe0e\ufe0f] (?<![\x00-\x7f].(?!\u20e3))  # An emoji's style, or a keycap
    | (?<=[\p{Han}\p{Mongolian}]) \p{Variation_Selector}    # A variant of a character
    | (?<=\U0001f3f4) [\U000e0020-\U000e007f]+              # The letters of a region's flag
    """,
    regex.VERBOSE,
)


def tidy_name(typed: str) -> str:
    """Drop the spaces and invisible characters that pasting leaves around a name's words."""
    words = map(_trimmed, _BLANK.sub(" ", unicodedata.normalize("NFC", typed)).split())
    return " ".join(filter(None, words))


def _trimmed(word: str) -> str:
    visible = [place for place, character in enumerate(word) if not _INVISIBLE.match(character)]
    if not visible:
        return ""
    ending = _SPELLING.match(word, visible[-1] + 1)
    return word[visible[0] : ending.end() if ending else visible[-1] + 1]


def plain_form(name: str) -> str:
    """Normalise a name, so that names which differ only in Unicode form or in invisible characters become equal."""
    return " ".join(unicodedata.normalize("NFKC", _INVISIBLE.sub("", _BLANK.sub(" ", name))).split())


def name_key(name: str) -> str:
    """Return the plain form without its case. No two accounts, or seats of a room, may have the same key."""
    return unicodedata.normalize("NFKC", plain_form(name).casefold())


def read_any_name(typed: str) -> str:
    """Return a tidied name, or refuse it if it is too long or blank."""
    name = tidy_name(typed)
    length = len(name) if len(key := name_key(name)) <= MAX_KEY_LENGTH else len(key)
    if not 1 <= length <= MAX_NAME_LENGTH:
        message = _("A name has 1 to %(most)s characters; this one has %(length)s.")
        raise RefusalError("invalid_name", message % {"most": MAX_NAME_LENGTH, "length": f"{length:,}"})
    return name


def read_name(typed: str) -> str:
    """Return a typed name tidied for signing up, or refuse it."""
    name = read_any_name(typed)
    check_name_is_visible(name)
    if name_key(name).startswith(GUEST_PREFIX):
        raise RefusalError(
            "invalid_name", _("Names that start with “%(prefix)s” are kept for guests.") % {"prefix": GUEST_PREFIX}
        )
    return name


def check_name_is_visible(name: str) -> None:
    for character in _SPELLING.sub("", name):
        if _INVISIBLE.match(character) or not character.isprintable():
            message = _("A name cannot hold an invisible character (%(code)s).")
            raise RefusalError("invalid_name", message % {"code": f"U+{ord(character):04X}"})
    if not any(character.isalnum() for character in plain_form(name)):
        raise RefusalError("invalid_name", _("A name needs at least one letter or digit."))
