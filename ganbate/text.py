"""Checking that text can be stored and hashed unchanged, and two small text helpers."""

import re

from ganbate.i18n.words import gettext as _
from ganbate.refusals import RefusalError

_UNSTORABLE = re.compile("[\0\ud800-\udfff]")


def check_text(text: str, source: str) -> str:
    if found := _UNSTORABLE.search(text):
        if found[0] == "\0":
            # Translators: The source is a label such as “The form”, “The address” or “A cookie”.
            detail = _("%(source)s holds a NUL byte, which is not text.")
        else:
            detail = _("%(source)s holds a lone surrogate (U+%(code)s), which is not text.")
        raise RefusalError("invalid_text", detail % {"source": source, "code": f"{ord(found[0]):04X}"})
    return text


def decode_text(raw: bytes, source: str) -> str:
    try:
        # Surrogates are let through only so that the message can name them.
        return check_text(raw.decode("utf-8", "surrogatepass"), source)
    except UnicodeDecodeError:
        detail = _("%(source)s holds bytes that are not UTF-8.") % {"source": source}
        raise RefusalError("invalid_text", detail) from None


def pasted_code(text: str) -> str:
    """Return the code from the end of a link, without any punctuation or words that were pasted after it."""
    return re.split("[^0-9a-z]", text.strip().lower(), maxsplit=1)[0]


def counted(count: int, noun: str) -> str:
    """Return a count with its noun in English, for commands and logs. Use `ngettext` for what players read."""
    return f"{count:,} {noun}{'' if count == 1 else 's'}"
