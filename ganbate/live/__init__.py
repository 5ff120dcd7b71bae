"""Telling a player's open sockets that something has happened. Play never depends on it."""

import hashlib
from typing import Any

from channels.layers import get_channel_layer
from django.db import transaction

Event = dict[str, Any]
# The group of every open table and room.
EVERY_PAGE = "pages"


def group_of(player_id: int) -> str:
    return f"player.{player_id}"


def session_mark(session_key: str | None) -> str:
    """Names a session in an event, which passes through Redis, without giving its key away."""
    return hashlib.sha256((session_key or "").encode()).hexdigest()


def start() -> None:
    """Start the channel layer, on the server's event loop. Until then, as in a command, events go nowhere."""
    get_channel_layer().start()


def tell_sockets(player_id: int, event: Event) -> None:
    tell_group(group_of(player_id), event)


def tell_group(group: str, event: Event) -> None:
    """Send after the commit, from any thread, without waiting."""
    transaction.on_commit(lambda: get_channel_layer().send_from_thread(group, event), robust=True)
