"""What a seed, a commitment and a nonce look like, and how pasted ones are read."""

import re
import secrets
import unicodedata

from ganbate.i18n.words import gettext as _
from ganbate.i18n.words import gettext_noop
from ganbate.money import tidy_number
from ganbate.refusals import RefusalError, excerpt

MAX_CLIENT_SEED_LENGTH = 64
MAX_SERVER_SEED_LENGTH = 256
MAX_NONCE = 2**53 - 1

_ASCII_SPACE = " \t\n\r\f\v"
# Copying a value often picks up white space, invisible marks or quotes around it. This pattern matches those.
_WRAPPING = "[\\s\u200b-\u200f\u2060\ufeff\"'`‘’“”„«»]*"
_PASTED_HEX = re.compile(f"{_WRAPPING}([0-9a-fA-F]{{64}}){_WRAPPING}")
_PASTED_NONCE = re.compile(f"{_WRAPPING}#?([0-9]+|[1-9][0-9]{{0,2}}(?:[, ][0-9]{{3}})+){_WRAPPING}")
_BARRED_CATEGORIES = {
    "Cc": gettext_noop("A client seed cannot hold a control character (%(code)s)."),
    "Cs": gettext_noop("A client seed cannot hold a lone surrogate (%(code)s)."),
}


def new_server_seed() -> str:
    return secrets.token_hex(32)


def new_client_seed() -> str:
    return secrets.token_hex(10)


def is_standard_seed(text: str) -> bool:
    return re.fullmatch("[0-9a-f]{64}", text) is not None


def read_client_seed(typed: str) -> str:
    """Return a client seed without the ASCII white space around it. Any other change would change the cards."""
    seed = typed.strip(_ASCII_SPACE)
    if not 1 <= len(seed) <= MAX_CLIENT_SEED_LENGTH:
        raise RefusalError(
            "invalid_client_seed",
            _("A client seed has 1 to %(most)s characters; this one has %(length)s.")
            % {"most": MAX_CLIENT_SEED_LENGTH, "length": f"{len(seed):,}"},
        )
    for character in seed:
        if fault := _BARRED_CATEGORIES.get(unicodedata.category(character)):
            raise RefusalError("invalid_client_seed", _(fault) % {"code": f"U+{ord(character):04X}"})
    return seed


def read_server_seed(pasted: str) -> str:
    """Tidy a pasted server seed of 64 hex digits, as this site makes them. Any other seed is kept exactly as typed."""
    if found := _PASTED_HEX.fullmatch(pasted):
        return found[1].lower()
    if not pasted.strip():
        raise RefusalError("invalid_server_seed", _("Enter the server seed."))
    if len(pasted) > MAX_SERVER_SEED_LENGTH:
        raise RefusalError(
            "invalid_server_seed",
            _("A server seed has at most %(most)s characters; this one has %(length)s.")
            % {"most": MAX_SERVER_SEED_LENGTH, "length": f"{len(pasted):,}"},
        )
    return pasted


def read_commitment(pasted: str) -> str:
    if found := _PASTED_HEX.fullmatch(pasted):
        return found[1].lower()
    text = pasted.strip()
    if stray := re.search("[^0-9a-fA-F]", text):
        fault = _("A commitment is 64 hex digits (0–9, a–f); this one holds %(character)s.")
        raise RefusalError("invalid_commitment", fault % {"character": excerpt(stray[0])})
    fault = _("A commitment is 64 hex digits (0–9, a–f); this one has %(length)s.")
    raise RefusalError("invalid_commitment", fault % {"length": f"{len(text):,}"})


def read_nonce(typed: str) -> int:
    most = {"most": f"{MAX_NONCE:,}"}
    found = _PASTED_NONCE.fullmatch(tidy_number(typed))
    if not found:
        shown = _("%(typed)s is not a nonce.") % {"typed": excerpt(typed.strip())} + " " if typed.strip() else ""
        raise RefusalError("invalid_nonce", shown + _("Enter a whole number from 0 to %(most)s.") % most)
    digits = re.sub("[^0-9]", "", found[1]).lstrip("0") or "0"
    if len(digits) > len(str(MAX_NONCE)) or int(digits) > MAX_NONCE:
        raise RefusalError("invalid_nonce", _("This nonce is too large. The largest is %(most)s.") % most)
    return int(digits)
