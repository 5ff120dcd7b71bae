"""The pings by which a room's page says that its player is still there.

Writing each ping would be costly, so a process collects the routine ones and writes them in one batch.
"""

import asyncio
import time
from contextlib import suppress
from datetime import datetime
from functools import partial

from django.db import DatabaseError, InterfaceError
from django.utils import timezone

from casino.rooms import presence
from casino.rooms.state import RoomState
from casino.table.socket_threads import in_thread
from ganbate.accounts.models import Player

BATCH_SECONDS = 2
# Pages ping every three seconds. After a longer gap than this, write at once, or the seat could time out first.
LONGEST_REPEAT_SECONDS = 6.5


class _Batch:
    """The seats that have pinged this process since its last write."""

    def __init__(self) -> None:
        self._heard: dict[int, datetime] = {}
        self._writer: asyncio.Task[None] | None = None

    def add(self, member_pk: int) -> None:
        self._heard[member_pk] = timezone.now()
        if not self._writer or self._writer.done():
            self._writer = asyncio.create_task(self._write())

    async def _write(self) -> None:
        while self._heard:
            await asyncio.sleep(BATCH_SECONDS)
            heard, self._heard = self._heard, {}
            # If the database is down, the next pings try again.
            with suppress(DatabaseError, InterfaceError):
                await in_thread("presence", presence.keep_in_touch, list(heard), max(heard.values()))


_batch = _Batch()


class PagePresence:
    """Keeps one page's seat from being marked away while the page is in view."""

    def __init__(self, player: Player, state: RoomState) -> None:
        self._player, self._room_pk = player, state.room.pk
        # `_is_present` is what the last ping said. `_is_hidden` is true from leaving view until coming back.
        self._is_present = self._is_hidden = False
        self._touched_at: float | None = None
        self.see(state)

    def see(self, state: RoomState) -> None:
        member = state.member_of(self._player)
        self._member_pk = member.pk if member and member.seat and not member.unseated else None
        self._is_away = member is not None and state.is_away(member)

    async def hear_ping(self, *, present: bool) -> None:
        was_present, self._is_present = self._is_present, present
        if present:
            self._is_hidden = False
            await self._touch()
        elif was_present:
            self._is_hidden, self._touched_at = True, None
            await self._write(None)

    async def hear_move(self) -> None:
        """Count a move as a ping, unless the page is hidden: it sends its share on leaving view, and must stay away."""
        if not self._is_hidden:
            await self._touch()

    async def _touch(self) -> None:
        if self._member_pk is None:
            return
        now, before = time.monotonic(), self._touched_at
        self._touched_at = now
        if before is not None and now - before < LONGEST_REPEAT_SECONDS and not self._is_away:
            _batch.add(self._member_pk)
        else:
            await self._write(timezone.now())

    async def _write(self, heard_at: datetime | None) -> None:
        write = partial(presence.set_heard_at, player=self._player, room_pk=self._room_pk, heard_at=heard_at)
        await in_thread(self._player.pk, write)
