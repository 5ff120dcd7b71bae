"""The short codes that guests type at /join. docs/limits.md shows why they cannot be guessed."""

import re
import secrets
import unicodedata
from datetime import timedelta

from django.utils import timezone
from django.utils.translation import gettext as _

from casino.models import Room
from casino.rooms.state import store
from ganbate.refusals import RefusalError

# A code has no digit, so that a phone needs one keyboard, and no vowel, so that it spells no word. Nor has it a letter
# that could be read as a digit: B, G, L, Q, S or Z.
LETTERS = "CDFHJKMNPRTVWXY"
LENGTH = 8
LIFETIME = timedelta(hours=2)


def give_code(room: Room) -> None:
    """Open joining in a new or locked room, with a new code."""
    while True:
        code = "".join(secrets.choice(LETTERS) for _place in range(LENGTH))
        if not Room.objects.filter(join_code=code).exists():
            break
    room.join_code, room.join_until = code, timezone.now() + LIFETIME
    store(room, "join_code", "join_until")


def withdraw_code(room: Room) -> None:
    """Close joining in a locked room."""
    room.join_code = room.join_until = None
    store(room, "join_code", "join_until")


def shown_code(room: Room) -> str | None:
    """Return a room's code as people see it, in two halves, or None while joining is closed."""
    if not (room.join_code and room.join_until and timezone.now() < room.join_until):
        return None
    return f"{room.join_code[: LENGTH // 2]}-{room.join_code[LENGTH // 2 :]}"


def read_code(typed: str) -> str:
    """Return a code as it is stored. It may be typed in either case or width, with any spaces and punctuation."""
    # A Japanese keyboard types ー for a dash, and Unicode counts that as a letter.
    code = re.sub(r"[\W_ー]", "", unicodedata.normalize("NFKC", typed)).upper()
    if stray := next((character for character in code if character not in LETTERS), None):
        detail = _("No code has “%(character)s” in it. Check the code and type it again.")
        raise RefusalError("invalid_code", detail % {"character": stray})
    if len(code) != LENGTH:
        detail = _("A code has %(length)s letters, and you typed %(typed)s.")
        raise RefusalError("invalid_code", detail % {"length": LENGTH, "typed": f"{len(code):,}"})
    return code


def room_with_code(code: str) -> Room:
    """Return the room that a code opens. A wrong code and an expired one get the same refusal, to give no hint."""
    if room := Room.objects.filter(join_code=code, join_until__gt=timezone.now()).first():
        return room
    raise RefusalError("unknown_code", _("That code opens no room. Check it, or ask the host to open joining."))
