"""Carries groups' events between processes over Redis's pub/sub, and reconnects for as long as it takes."""

import asyncio
import json
import logging
import secrets
from collections import deque
from collections.abc import Callable, Collection
from contextlib import suppress

from redis.asyncio import Redis
from redis.asyncio.client import PubSub
from redis.asyncio.connection import parse_url
from redis.asyncio.retry import Retry
from redis.backoff import NoBackoff

from ganbate.live import Event

RETRY_SECONDS = 1
# A connection can go dead without closing, so it is asked for a sign of life this often.
PING_SECONDS = 5
MAX_UNSENT_EVENTS = 10_000

logger = logging.getLogger(__name__)


class Relay:
    def __init__(self, url: str, groups: Collection[str], deliver: Callable[[str, Event], None], missed: Event) -> None:
        """Start relaying. `groups` must always hold the names of the groups that have a socket in this process."""
        self._url, self._groups, self._deliver, self._missed = url, groups, deliver, missed
        # Pub/sub ignores the database number. Put it in the channels' names, so that two sites on one Redis stay apart.
        self._prefix = f"ganbate.live.{parse_url(url).get('db', 0)}."
        self._name = secrets.token_hex(8)
        self._unsent: deque[tuple[str, Event]] = deque(maxlen=MAX_UNSENT_EVENTS)
        self._changed_groups: set[str] = set()
        self._work = asyncio.Event()
        self.is_down = False
        self._task = asyncio.create_task(self._stay_connected())

    def publish(self, group: str, event: Event) -> None:
        self._unsent.append((group, event))
        self._work.set()

    def note_groups_changed(self, group: str) -> None:
        self._changed_groups.add(group)
        self._work.set()

    async def _stay_connected(self) -> None:
        while True:
            try:
                await self._serve_one_connection()
            except* Exception as errors:
                if not self.is_down:
                    logger.warning(
                        "Redis is out of reach, so live updates stay in this process: %s", errors.exceptions[0]
                    )
                self.is_down = True
            self._changed_groups.clear()
            await asyncio.sleep(RETRY_SECONDS)

    async def _serve_one_connection(self) -> None:
        # The client's own retries would hide a lost connection. Turn them off, so that sockets learn of missed events.
        client = Redis.from_url(
            self._url, socket_connect_timeout=PING_SECONDS, socket_timeout=PING_SECONDS, retry=Retry(NoBackoff(), 0)
        )
        async with client, client.pubsub() as pubsub, asyncio.TaskGroup() as tasks:
            await pubsub.subscribe(self._prefix + self._name)
            self._changed_groups.update(self._groups)
            tasks.create_task(self._speak(client, pubsub))
            tasks.create_task(self._listen(pubsub))

    async def _speak(self, client: Redis, pubsub: PubSub) -> None:
        subscribed: set[str] = set()
        loop, ping_at = asyncio.get_running_loop(), 0.0
        while True:
            self._work.clear()
            while self._changed_groups:
                group = self._changed_groups.pop()
                if group in self._groups and group not in subscribed:
                    subscribed.add(group)
                    await pubsub.subscribe(self._prefix + group)
                elif group not in self._groups and group in subscribed:
                    subscribed.remove(group)
                    await pubsub.unsubscribe(self._prefix + group)
            if self._unsent:
                await self._send_unsent(client)
            if loop.time() >= ping_at:
                ping_at = loop.time() + PING_SECONDS
                await pubsub.ping()
            with suppress(TimeoutError):
                async with asyncio.timeout_at(ping_at):
                    await self._work.wait()

    async def _send_unsent(self, client: Redis) -> None:
        events, pipeline = list(self._unsent), client.pipeline(transaction=False)
        self._unsent.clear()
        for group, event in events:
            pipeline.publish(self._prefix + group, json.dumps([self._name, event]))
        try:
            await pipeline.execute()
        except BaseException:
            self._unsent.extendleft(reversed(events))  # Some may be sent twice, which does no harm.
            raise

    async def _listen(self, pubsub: PubSub) -> None:
        catching_up = set(self._groups) if self.is_down else set()
        while message := await pubsub.get_message(timeout=2 * PING_SECONDS):
            if self.is_down:
                self.is_down = False
                logger.info("Redis is back, and live updates with it.")
            group = (message["channel"] or b"").decode().removeprefix(self._prefix)
            if message["type"] == "message":
                sender, event = json.loads(message["data"])
                if sender != self._name:
                    self._deliver(group, event)
            elif message["type"] == "subscribe" and group in catching_up:
                catching_up.remove(group)
                self._deliver(group, self._missed)
        raise TimeoutError("Redis does not answer.")
