"""Which lane a request takes, and whose turn it uses there."""

from collections.abc import Hashable
from functools import partial
from typing import Any

from django.conf import settings
from django.contrib.auth import SESSION_KEY
from django.db import Error, close_old_connections, connection
from django.http import parse_cookie

from ganbate.accounts.sessions import SessionStore
from ganbate.accounts.tokens import player_with_token
from ganbate.server.group_commit import MAX_GROUP, commit_together
from ganbate.web.lanes import GroupLane, Lane
from ganbate.web.proxies import client_address

MAX_REMEMBERED_CREDENTIALS = 50_000

# SQLite has one writer, so more threads would only pass the interpreter's lock to and fro at every statement.
# On PostgreSQL a thread may wait for the network or for one player's wallet, and others go on meanwhile.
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
# A token or a session never passes to another player, so nothing here goes stale. It grants nothing either.
_players: dict[int, int] = {}


def lane_for(environ: dict[str, Any]) -> Lane:
    is_post = environ["REQUEST_METHOD"] == "POST"
    for prefix, name in (settings.POST_LANES if is_post else settings.GET_LANES).items():
        if environ["PATH_INFO"].startswith(prefix):
            return LANES[name]
    return LANES["writes" if is_post else "pages"]


def is_safe_to_redo(environ: dict[str, Any]) -> bool:
    return environ["PATH_INFO"] in settings.GROUP_COMMIT_PATHS


async def whose_turn(environ: dict[str, Any], lane: Lane) -> Hashable:
    """Return the player, by whichever token or browser they come, or else the visitor's address."""
    player_id = None
    # Static files and the health check are the same for everyone.
    if lane not in (LANES["files"], LANES["look-ups"]) and any(credentials := _credentials(environ)):
        mark = hash(credentials)
        player_id = _players.get(mark) or await LANES["look-ups"].run(mark, partial(_player_with, *credentials))
        if player_id:
            if len(_players) >= MAX_REMEMBERED_CREDENTIALS:
                _players.clear()
            _players[mark] = player_id
    return player_id or client_address(environ)


def _credentials(environ: dict[str, Any]) -> tuple[str, str]:
    """Return a token and a session's key. Only the one that this address goes by is filled."""
    if environ["PATH_INFO"].startswith(settings.API_PATH):
        return environ.get("HTTP_AUTHORIZATION", "").partition(" ")[2].strip(), ""
    return "", parse_cookie(environ.get("HTTP_COOKIE", "")).get(settings.SESSION_COOKIE_NAME, "")


def _player_with(token: str, session_key: str) -> int | None:
    close_old_connections()
    try:
        if token:
            player = player_with_token(token)
            return player.pk if player else None
        return int(SessionStore(session_key).get(SESSION_KEY, 0))
    except (Error, ValueError):
        return None  # The request itself meets the same trouble, and answers for it.
