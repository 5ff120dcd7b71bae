"""Reading a socket's handshake: its origin, its query and its player."""

from collections.abc import Mapping
from typing import Any
from urllib.parse import parse_qsl

from django.conf import settings
from django.contrib import auth
from django.http import HttpRequest
from django.http.request import split_domain_port

from ganbate.accounts.models import Player
from ganbate.accounts.sessions import SessionStore
from ganbate.web.home_network import is_own_host


def is_own_origin(headers: dict[bytes, bytes]) -> bool:
    """Return whether a handshake comes from this site. Channels' own validator would ignore the scheme and port."""
    origin, host = (headers.get(name, b"").decode("latin-1").lower() for name in (b"origin", b"host"))
    if (public := settings.PUBLIC_ORIGIN) and split_domain_port(host)[0].strip("[]") == public.hostname:
        return origin in settings.CSRF_TRUSTED_ORIGINS
    own = origin == f"http://{host}" and is_own_host(host)
    return own or origin in settings.CSRF_TRUSTED_ORIGINS


def query_of(scope: Mapping[str, Any]) -> dict[str, str]:
    return dict(parse_qsl(scope["query_string"].decode("latin-1")))


def player_signed_in(cookies: Mapping[str, str]) -> Player | None:
    request = HttpRequest()
    key = cookies.get(settings.SESSION_COOKIE_NAME, "")
    request.session = SessionStore(key if key.isalnum() else None)
    user = auth.get_user(request)
    return user if isinstance(user, Player) else None
