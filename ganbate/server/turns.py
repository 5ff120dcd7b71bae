"""Choosing a request's lane of threads, and the player or address whose turn it takes there."""

from collections.abc import Hashable
from functools import partial
from typing import Any

from django.conf import settings
from django.contrib.auth import SESSION_KEY
from django.db import Error, connection
from django.http import parse_cookie
from django.utils.module_loading import import_string

from ganbate.accounts.sessions import SessionStore
from ganbate.accounts.tokens import player_with_token
from ganbate.db.health import check_connection
from ganbate.server.group_commit import MAX_GROUP, commit_together
from ganbate.web.lanes import GroupLane, Lane
from ganbate.web.proxies import client_address

MAX_REMEMBERED_CREDENTIALS = 50_000

# SQLite allows one writer, so more threads for writes would only compete for Python's GIL. On PostgreSQL, other threads
# can work while one waits for the network or for a wallet's lock.
_HAS_ONE_WRITER = connection.vendor == "sqlite"
LANES = {
    "writes": GroupLane("writes", commit_together, MAX_GROUP) if _HAS_ONE_WRITER else Lane("writes", 4),
    "runs": Lane("runs", 1 if _HAS_ONE_WRITER else 2),
    "pages": Lane("pages", 2),
    "passwords": Lane("passwords", 2),
    "simulations": Lane("simulations", 1),
    "slices": Lane("slices", 1),
    "imports": Lane("imports", 1),
    "files": Lane("files", 1),
    "look-ups": Lane("look-ups", 1),
}
# This caches the player behind each token or session, only to decide whose turn a request takes. It never goes stale,
# because neither can pass to another player, and it is not used to authenticate.
_players: dict[int, int] = {}


def lane_for(environ: dict[str, Any]) -> Lane:
    is_post = environ["REQUEST_METHOD"] == "POST"
    for prefix, name in (settings.POST_LANES if is_post else settings.GET_LANES).items():
        if environ["PATH_INFO"].startswith(prefix):
            return LANES[name]
    return LANES["writes" if is_post else "pages"]


def is_safe_to_redo(environ: dict[str, Any]) -> bool:
    return environ["PATH_INFO"] in import_string(settings.GROUP_COMMIT_PATHS)


async def whose_turn(environ: dict[str, Any], lane: Lane) -> Hashable:
    """Return the id of the request's player, or the visitor's address if there is no player."""
    player_id = None
    # Static files and the health check need no player, so save the look-up.
    if lane not in (LANES["files"], LANES["look-ups"]) and any(credentials := _credentials(environ)):
        mark = hash(credentials)
        player_id = _players.get(mark) or await LANES["look-ups"].run(mark, partial(_player_with, *credentials))
        if player_id:
            if len(_players) >= MAX_REMEMBERED_CREDENTIALS:
                _players.clear()
            _players[mark] = player_id
    return player_id or client_address(environ)


def _credentials(environ: dict[str, Any]) -> tuple[str, str]:
    """Return the API token and the session key. The API uses only the first, and pages use only the second."""
    if environ["PATH_INFO"].startswith(settings.API_PATH):
        return environ.get("HTTP_AUTHORIZATION", "").partition(" ")[2].strip(), ""
    return "", parse_cookie(environ.get("HTTP_COOKIE", "")).get(settings.SESSION_COOKIE_NAME, "")


def _player_with(token: str, session_key: str) -> int | None:
    check_connection()
    try:
        if token:
            player = player_with_token(token)
            return player.pk if player else None
        return int(SessionStore(session_key).get(SESSION_KEY, 0))
    except (Error, ValueError):
        return None  # The request will meet the same error, and report it.
