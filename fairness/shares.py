"""Shares: each seat's part of the client seed of a room's round."""

from collections.abc import Iterable

from fairness.seeds import is_standard_seed
from fairness.stream import commitment
from ganbate.i18n.words import gettext as _
from ganbate.refusals import RefusalError


def read_share(text: str) -> str:
    """Refuse a malformed share. A share is never tidied, because its commitment is the hash of its exact text."""
    if not is_standard_seed(text):
        raise RefusalError("invalid_share", _("A share is 64 lower-case hex digits (0–9, a–f)."))
    return text


def client_seed_from(shares: Iterable[str | None]) -> str:
    """Return the client seed that the shares give, in seat order. It is blank if none of them arrived."""
    arrived = [share for share in shares if share]
    return commitment(":".join(arrived)) if arrived else ""
