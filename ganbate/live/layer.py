"""The channel layer. Groups live in the process, and Redis, if there is one, carries events between processes.

The usual layers do not fit. Channels' in-memory layer scans every channel for each message. Those of channels-redis
cannot open a socket while Redis is down, which would stop auto-bet, and do not tell a socket that it missed events.
"""

import asyncio
import secrets
from contextlib import suppress
from typing import TYPE_CHECKING
from weakref import WeakValueDictionary

from channels.layers import BaseChannelLayer

from ganbate.live import LOCAL, Event

if TYPE_CHECKING:
    from ganbate.live.relay import Relay

MAX_WAITING_EVENTS = 100
# Each socket gets this event when Redis comes back, so that it can catch up.
MISSED = {"type": "events.missed"}


class GroupLayer(BaseChannelLayer):  # type: ignore[misc]
    extensions = ["groups"]

    def __init__(self, redis_url: str = "") -> None:
        super().__init__()
        self._redis_url = redis_url
        self._loop: asyncio.AbstractEventLoop | None = None
        self._relay: Relay | None = None
        # The references are weak, so a queue is freed once it is in no group and nobody is waiting on it.
        self._queues: WeakValueDictionary[str, asyncio.Queue[Event]] = WeakValueDictionary()
        self._groups: dict[str, set[asyncio.Queue[Event]]] = {}

    def start(self) -> None:
        if self._loop:
            return
        self._loop = asyncio.get_running_loop()
        if self._redis_url:
            from ganbate.live.relay import Relay  # A site without Redis need not load its client.

            self._relay = Relay(self._redis_url, self._groups.keys(), self._deliver, MISSED)

    @property
    def misses_events(self) -> bool:
        """Whether Redis is out of reach, so that other processes' events are not arriving."""
        return self._relay is not None and self._relay.is_down

    def size_of(self, group: str) -> int:
        """Return how many of the group's sockets are in this process."""
        return len(self._groups.get(group, ()))

    async def new_channel(self, prefix: str = "") -> str:
        self.start()
        return secrets.token_hex(16)

    async def receive(self, channel: str) -> Event:
        return await self._queue_of(channel).get()

    async def group_add(self, group: str, channel: str) -> None:
        self._groups.setdefault(group, set()).add(self._queue_of(channel))
        if self._relay:
            self._relay.note_groups_changed(group)

    async def group_discard(self, group: str, channel: str) -> None:
        self._groups.get(group, set()).discard(self._queue_of(channel))
        if not self.size_of(group):
            self._groups.pop(group, None)
            if self._relay:
                self._relay.note_groups_changed(group)

    def send_from_thread(self, group: str, event: Event) -> None:
        if self._loop and (self._relay or group in self._groups):
            self._loop.call_soon_threadsafe(self._send, group, event)

    def _send(self, group: str, event: Event) -> None:
        self._deliver(group, event)
        if self._relay:
            self._relay.publish(group, {key: value for key, value in event.items() if key != LOCAL})

    def _deliver(self, group: str, event: Event) -> None:
        for queue in self._groups.get(group, ()):
            with suppress(asyncio.QueueFull):
                queue.put_nowait(event)

    def _queue_of(self, channel: str) -> "asyncio.Queue[Event]":
        return self._queues.setdefault(channel, asyncio.Queue(MAX_WAITING_EVENTS))
