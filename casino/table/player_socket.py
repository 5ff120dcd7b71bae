"""The base of the table's socket and a room's. It admits a player, limits their messages and passes on events."""

import json
import logging
import time
from contextlib import suppress
from typing import Any, Generic, TypeVar

from channels.consumer import get_handler_name
from channels.generic.websocket import AsyncWebsocketConsumer
from django.conf import settings
from django.db import DatabaseError, InterfaceError
from django.utils import translation

from casino.table.handshake import is_own_origin, player_signed_in, query_of
from casino.table.notice_board import shown_notice
from casino.table.socket_handler import Handler, Message, closing_message
from casino.table.socket_threads import in_thread
from ganbate import live, metrics
from ganbate.accounts.models import Player
from ganbate.live.close_codes import FAULT, SIGNED_OUT, TOO_FAST, TOO_LARGE, TOO_MANY_SOCKETS, UNREADABLE
from ganbate.web.languages import known_language
from ganbate.web.local_time import reader_zone, zone_in

MAX_MESSAGE_BYTES = 16 * 1024
MESSAGES_PER_SECOND = 30
MESSAGE_BURST = 60
SOCKETS_PER_PLAYER = 20

logger = logging.getLogger(__name__)
Handling = TypeVar("Handling", bound=Handler)


class PlayerSocket(AsyncWebsocketConsumer, Generic[Handling]):  # type: ignore[misc]
    handler: Handling | None = None
    kind: metrics.SocketKind = "table"

    def is_well_addressed(self) -> bool:
        return bool(self.scope["path"] == settings.SOCKET_PATH)

    async def admit(self, player: Player) -> None:
        """Decide whether a signed-in player may connect, and call either `let_in` or `turn_away`."""
        raise NotImplementedError

    async def __call__(self, *arguments: Any) -> None:
        try:
            await super().__call__(*arguments)
        except Exception:
            logger.exception("A socket failed")
            await (self.leave(FAULT) if self.handler else self.close(FAULT))
        finally:
            await self.leave(None)

    async def dispatch(self, message: Message) -> None:
        """Skip Channels' closing of old database connections before each message, since `in_thread` does that."""
        await getattr(self, get_handler_name(message))(message)

    async def connect(self) -> None:
        # Use the language that the page was drawn in, even if another tab has since chosen a different one.
        self.language = known_language(query_of(self.scope).get("language", ""))
        translation.activate(self.language)
        reader_zone.set(zone_in(self.scope["cookies"]))
        if not self.is_well_addressed() or not is_own_origin(dict(self.scope["headers"])):
            await self.close()
            return
        player = await in_thread(str(self.scope["cookies"]), player_signed_in, self.scope["cookies"])
        if not player or player.is_suspended or query_of(self.scope).get("owner") != str(player.public_id):
            await self.turn_away(SIGNED_OUT, closing_message(player))
        elif settings.RATE_LIMITS and self.channel_layer.size_of(live.group_of(player.pk)) >= SOCKETS_PER_PLAYER:
            await self.turn_away(TOO_MANY_SOCKETS)
        else:
            await self.admit(player)

    async def let_in(self, handler: Handling) -> None:
        self.handler = handler
        metrics.count_sockets(self.kind, 1)
        self._allowance, self._counted_at = float(MESSAGE_BURST), time.monotonic()
        await self.channel_layer.group_add(live.group_of(handler.player.pk), self.channel_name)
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
        if not self.handler:
            return
        if len(bytes_data or (text_data or "").encode()) > MAX_MESSAGE_BYTES:
            await self.leave(TOO_LARGE)
        elif not self._within_rate():
            await self.leave(TOO_FAST)
        else:
            await self._answer(self.handler, text_data or "")

    async def _answer(self, handler: Handler, text: str) -> None:
        try:
            message = json.loads(text)
        except (ValueError, RecursionError):
            await self.leave(UNREADABLE)
            return
        answer = await self.answer_to(handler, message)
        await (self.say(answer) if answer else self.leave(SIGNED_OUT))

    async def answer_to(self, handler: Handler, message: Message) -> Message | None:
        return await in_thread(handler.player.pk, handler.answer, message)

    async def player_changed(self, event: Message) -> None:
        """Tell the page only that something changed. Details could spoil a deal on show, so it asks for them later."""
        if self.handler:
            await self.say({"type": "changed", "cause": event["cause"]})

    async def notice_changed(self, event: Message) -> None:
        if self.handler and self._notice != (text := shown_notice()):
            self._notice = text
            await self.say({"type": "notice", "text": text})

    async def player_recheck(self, event: Message) -> None:
        if self.handler and not await in_thread(self.handler.player.pk, self.handler.is_still_welcome):
            await self.leave(SIGNED_OUT)

    async def session_ended(self, event: Message) -> None:
        if event["session"] == live.session_mark(self.scope["cookies"].get(settings.SESSION_COOKIE_NAME)):
            await self.leave(SIGNED_OUT)

    async def events_missed(self, event: Message) -> None:
        await self.player_recheck(event)
        await self.player_changed({"cause": ""})

    async def say(self, message: Message) -> None:
        await self.send(json.dumps(message))

    async def close(self, code: int | None = None, reason: str | None = None) -> None:
        metrics.count_socket_refusal(f"closed_{code}" if code else "bad_handshake")
        await super().close(code, reason)

    async def leave(self, code: int | None) -> None:
        handler, self.handler = self.handler, None
        if not handler:
            return
        metrics.count_sockets(self.kind, -1)
        if code == SIGNED_OUT:
            await self.say(await in_thread(handler.player.pk, handler.turn_away))
        if code:
            await self.close(code)
        await self.channel_layer.group_discard(live.group_of(handler.player.pk), self.channel_name)
        await self.channel_layer.group_discard(live.EVERY_PAGE, self.channel_name)
        # If the database is down, a run cannot be released here, but its claim expires by itself.
        with suppress(DatabaseError, InterfaceError):
            await in_thread(handler.player.pk, handler.leave)

    def _within_rate(self) -> bool:
        now = time.monotonic()
        self._allowance = min(self._allowance + (now - self._counted_at) * MESSAGES_PER_SECOND, MESSAGE_BURST) - 1
        self._counted_at = now
        return self._allowance >= 0
