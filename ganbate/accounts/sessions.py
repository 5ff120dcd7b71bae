"""Django's database sessions and the player behind one, read with prepared statements: every deal reads both.

Only a hash of each session's key is stored, so that no copy of the database holds a working cookie.
"""

import hashlib
import json
import zlib
from copy import deepcopy
from functools import lru_cache
from typing import Any

from django.contrib.auth import SESSION_KEY
from django.contrib.auth.backends import BaseBackend
from django.contrib.sessions.backends import db
from django.contrib.sessions.models import Session
from django.core.signing import b64_decode
from django.db.models import CharField, DateTimeField, Subquery
from django.utils import timezone

from ganbate.accounts.models import Player
from ganbate.db.chores import delete_in_steps
from ganbate.db.prepared import Prepared, Slot

_SESSION = Prepared(Session.objects.filter(session_key=Slot("key")))
_PLAYER = Prepared(Player.objects.filter(pk=Slot("player"), is_active=True))
_live_session = Session.objects.filter(
    session_key=Slot("key", CharField()), expire_date__gt=Slot("now", DateTimeField())
)
_GROUNDS = Prepared(
    Player.objects.filter(pk=Slot("player"), is_active=True, is_suspended=False).values_list(
        "password", "session_epoch", Subquery(_live_session.values("session_data"))
    )
)


def stored_key(session_key: str) -> str:
    """Return the hash under which a session is stored. Django's column has room for 40 characters."""
    return hashlib.sha256(session_key.encode()).hexdigest()[:40]


def grounds_of_sign_in(player: Player, session_key: str) -> object:
    """Return all that decides whether a session is this player's, or None if they are deleted or suspended.

    Django's own check takes several times as long, and gives the same answer for as long as this stays the same.
    """
    return _GROUNDS.first(player=player.pk, key=stored_key(session_key), now=timezone.now())


def player_key_in(session: Session) -> int:
    """Return a stored session's player id, or 0. It checks no signature, since a backup may have another key."""
    payload = session.session_data.partition(":")[0]
    try:
        data = b64_decode(payload.removeprefix(".").encode())
        return int(json.loads(zlib.decompress(data) if payload.startswith(".") else data).get(SESSION_KEY, 0))
    except (ValueError, zlib.error):
        return 0


# Do not rename this class. Its name salts the sessions' signatures, so a new name would sign everyone out.
class SessionStore(db.SessionStore):
    def _get_session_from_db(self) -> Session | None:
        session = _SESSION.first(key=stored_key(self.session_key or ""))
        if session and session.expire_date > timezone.now():
            return session
        self._session_key = None
        return None

    def decode(self, session_data: bytes | str) -> dict[str, Any]:
        return deepcopy(_decoded(session_data))

    def exists(self, session_key: str) -> bool:
        return super().exists(stored_key(session_key))

    def create_model_instance(self, data: dict[str, Any]) -> Any:
        session = super().create_model_instance(data)
        session.session_key = stored_key(session.session_key)
        return session

    def delete(self, session_key: str | None = None) -> None:
        if key := session_key or self.session_key:
            super().delete(stored_key(key))

    @classmethod
    def clear_expired(cls) -> None:
        delete_in_steps(Session.objects.filter(expire_date__lt=timezone.now()))


@lru_cache(maxsize=4096)
def _decoded(session_data: bytes | str) -> dict[str, Any]:
    """Check and unpack a stored session once, since it seldom changes between one deal and the next."""
    return db.SessionStore.decode(SessionStore(), session_data)


class SignedInPlayers(BaseBackend):
    """The backend that loads a session's player. `ModelBackend` handles passwords and permissions.

    Stored sessions hold this class's dotted path, so moving or renaming it would sign everyone out.
    """

    def get_user(self, user_id: Any) -> Player | None:
        return _PLAYER.first(player=user_id)
