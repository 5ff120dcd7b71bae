"""The base of every socket. It checks the handshake, limits a page's messages and passes on the staff's notice."""

import asyncio
import json
import logging
import time
from collections.abc import Awaitable, Callable

from channels.consumer import get_handler_name
from channels.generic.websocket import AsyncWebsocketConsumer
from django.conf import settings
from django.utils import translation

from casino.table.handshake import is_own_origin, query_of
from casino.table.notice_board import shown_notice
from casino.table.socket_handler import Message
from ganbate import live, metrics
from ganbate.live.close_codes import FAULT, TOO_FAST, TOO_LARGE, UNREADABLE
from ganbate.web.languages import known_language
from ganbate.web.local_time import reader_zone, zone_in

MAX_MESSAGE_BYTES = 16 * 1024
MESSAGES_PER_SECOND = 30
MESSAGE_BURST = 60

logger = logging.getLogger(__name__)


class PageSocket(AsyncWebsocketConsumer):  # type: ignore[misc]
    kind: metrics.SocketKind = "table"
    is_open = False

    def is_well_addressed(self) -> bool:
        return bool(self.scope["path"] == settings.SOCKET_PATH)

    async def greet(self) -> None:
        """Decide whether a page of this site may connect, and call either `open` or `turn_away`."""
        raise NotImplementedError

    async def hear(self, message: Message) -> None:
        """Answer a message, which may be any JSON value."""
        raise NotImplementedError

    async def __call__(self, scope: Message, receive: Callable[[], Awaitable[Message]], send: object) -> None:
        async def answer_the_page() -> Message:
            """Handle the page's messages in this one task. Channels would make a task for each, even for a ping."""
            while (message := await receive())["type"] == "websocket.receive":
                try:
                    await self.dispatch(message)
                except Exception as error:
                    return {"type": "answer.failed", "error": error}
            return message

        self._one_at_a_time = asyncio.Lock()
        try:
            await super().__call__(scope, answer_the_page, send)
        except Exception:
            logger.exception("A socket failed")
            await (self.leave(FAULT) if self.is_open else self.close(FAULT))
        finally:
            await self.leave(None)

    async def dispatch(self, message: Message) -> None:
        """Skip Channels' closing of old database connections before each message, since `in_thread` does that."""
        async with self._one_at_a_time:
            await getattr(self, get_handler_name(message))(message)

    async def answer_failed(self, event: Message) -> None:
        """Raise an error in Channels' own task. From the page's task, it would leave the one for events running."""
        raise event["error"]

    async def connect(self) -> None:
        # Use the language that the page was drawn in, even if another tab has since chosen a different one.
        self.language = known_language(query_of(self.scope).get("language", ""))
        translation.activate(self.language)
        reader_zone.set(zone_in(self.scope["cookies"]))
        if self.is_well_addressed() and is_own_origin(dict(self.scope["headers"])):
            await self.greet()
        else:
            await self.close()

    async def open(self) -> None:
        self.is_open = True
        metrics.count_sockets(self.kind, 1)
        self._allowance, self._counted_at = float(MESSAGE_BURST), time.monotonic()
        await self.channel_layer.group_add(live.EVERY_PAGE, self.channel_name)
        await self.accept()
        # The handshake says that the page shows a notice but not which, so send such a page the present text.
        self._notice: str | None = None if "notice" in query_of(self.scope) else ""
        await self.notice_changed({})

    async def turn_away(self, code: int, reason: Message | None = None) -> None:
        """Refuse a socket. A page cannot read why a handshake failed, so accept it and then close it with a code."""
        await self.accept()
        if reason:
            await self.say(reason)
        await self.close(code)

    async def receive(self, text_data: str | None = None, bytes_data: bytes | None = None) -> None:
        if not self.is_open:
            return
        if len(bytes_data or (text_data or "").encode()) > MAX_MESSAGE_BYTES:
            await self.leave(TOO_LARGE)
        elif not self._within_rate():
            await self.leave(TOO_FAST)
        else:
            await self._read(text_data or "")

    async def _read(self, text: str) -> None:
        try:
            message = json.loads(text)
        except (ValueError, RecursionError):
            await self.leave(UNREADABLE)
        else:
            await self.hear(message)

    async def notice_changed(self, event: Message) -> None:
        if self.is_open and self._notice != (text := shown_notice()):
            self._notice = text
            await self.say({"type": "notice", "text": text})

    async def events_missed(self, event: Message) -> None:
        await self.notice_changed(event)

    async def say(self, message: Message) -> None:
        await self.send(json.dumps(message))

    async def close(self, code: int | None = None, reason: str | None = None) -> None:
        metrics.count_socket_refusal(f"closed_{code}" if code else "bad_handshake")
        await super().close(code, reason)

    async def leave(self, code: int | None) -> None:
        if not self.is_open:
            return
        self.is_open = False
        metrics.count_sockets(self.kind, -1)
        if code:
            await self.close(code)
        await self.channel_layer.group_discard(live.EVERY_PAGE, self.channel_name)

    def _within_rate(self) -> bool:
        now = time.monotonic()
        self._allowance = min(self._allowance + (now - self._counted_at) * MESSAGES_PER_SECOND, MESSAGE_BURST) - 1
        self._counted_at = now
        return self._allowance >= 0
