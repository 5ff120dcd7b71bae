"""Telling a player's open sockets that something has happened. Play never depends on it."""

import asyncio
from collections import Counter
from typing import Any

from channels.layers import get_channel_layer
from django.db import transaction

_sockets_by_player: Counter[int] = Counter()
_loop: asyncio.AbstractEventLoop | None = None


def _group(player_id: int) -> str:
    return f"player.{player_id}"


async def listen(player_id: int, channel_name: str) -> None:
    global _loop
    _loop = asyncio.get_running_loop()
    _sockets_by_player[player_id] += 1
    await get_channel_layer().group_add(_group(player_id), channel_name)


async def stop_listening(player_id: int, channel_name: str) -> None:
    _sockets_by_player[player_id] -= 1
    if not _sockets_by_player[player_id]:
        del _sockets_by_player[player_id]
    await get_channel_layer().group_discard(_group(player_id), channel_name)


def tell_sockets(player_id: int, event: dict[str, Any]) -> None:
    """Send after the commit, from any thread, without waiting."""

    def send() -> None:
        # The in-memory layer scans every channel on each send, so it is spared those that nobody hears.
        if _loop and player_id in _sockets_by_player:
            asyncio.run_coroutine_threadsafe(get_channel_layer().group_send(_group(player_id), event), _loop)

    transaction.on_commit(send, robust=True)
