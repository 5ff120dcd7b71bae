"""Telling a player's open sockets that something has happened. Play never depends on it."""

import hashlib
from typing import Any

from channels.layers import get_channel_layer
from django.db import transaction

Event = dict[str, Any]
# Every table's and room's socket joins this group.
EVERY_PAGE = "pages"
# An event may hold any object under this key. Only the sender's own process gets it.
LOCAL = "local"


def group_of(player_id: int) -> str:
    return f"player.{player_id}"


def session_mark(session_key: str | None) -> str:
    """Return a hash that identifies a session in an event. The key itself is secret, and events pass through Redis."""
    return hashlib.sha256((session_key or "").encode()).hexdigest()


def start() -> None:
    """Start the channel layer on the server's event loop. Events sent before that, as by a command, are dropped."""
    get_channel_layer().start()


def tell_sockets(player_id: int, event: Event) -> None:
    tell_group(group_of(player_id), event)


def tell_group(group: str, event: Event) -> None:
    """Send an event to a group once the transaction commits. Any thread may call this, and it does not wait."""
    transaction.on_commit(lambda: get_channel_layer().send_from_thread(group, event), robust=True)
