"""The base of the table's socket and a room's. It admits a signed-in player, and passes on their events."""

from contextlib import suppress
from typing import Generic, TypeVar

from django.conf import settings
from django.db import DatabaseError, InterfaceError

from casino.table.handshake import player_signed_in, query_of
from casino.table.page_socket import PageSocket
from casino.table.socket_handler import Handler, Message, closing_message
from casino.table.socket_threads import in_thread
from ganbate import live
from ganbate.accounts.models import Player
from ganbate.live.close_codes import SIGNED_OUT, TOO_MANY_SOCKETS

SOCKETS_PER_PLAYER = 20

Handling = TypeVar("Handling", bound=Handler)


class PlayerSocket(PageSocket, Generic[Handling]):
    handler: Handling | None = None

    async def admit(self, player: Player) -> None:
        """Decide whether a signed-in player may connect, and call either `let_in` or `turn_away`."""
        raise NotImplementedError

    async def greet(self) -> None:
        player = await in_thread(str(self.scope["cookies"]), player_signed_in, self.scope["cookies"])
        if not player or player.is_suspended or query_of(self.scope).get("owner") != str(player.public_id):
            await self.turn_away(SIGNED_OUT, closing_message(player))
        elif settings.RATE_LIMITS and self.channel_layer.size_of(live.group_of(player.pk)) >= SOCKETS_PER_PLAYER:
            await self.turn_away(TOO_MANY_SOCKETS)
        else:
            await self.admit(player)

    async def let_in(self, handler: Handling) -> None:
        self.handler = handler
        await self.channel_layer.group_add(live.group_of(handler.player.pk), self.channel_name)
        await self.open()

    async def hear(self, message: Message) -> None:
        if self.handler:
            answer = await self.answer_to(self.handler, message)
            await (self.say(answer) if answer else self.leave(SIGNED_OUT))

    async def answer_to(self, handler: Handler, message: Message) -> Message | None:
        return await in_thread(handler.player.pk, handler.answer, message)

    async def player_changed(self, event: Message) -> None:
        """Tell the page only that something changed. Details could spoil a deal on show, so it asks for them later."""
        if self.handler:
            await self.say({"type": "changed", "cause": event["cause"]})

    async def player_recheck(self, event: Message) -> None:
        if self.handler and not await in_thread(self.handler.player.pk, self.handler.is_still_welcome):
            await self.leave(SIGNED_OUT)

    async def session_ended(self, event: Message) -> None:
        if event["session"] == live.session_mark(self.scope["cookies"].get(settings.SESSION_COOKIE_NAME)):
            await self.leave(SIGNED_OUT)

    async def events_missed(self, event: Message) -> None:
        await super().events_missed(event)
        await self.player_recheck(event)
        await self.player_changed({"cause": ""})

    async def leave(self, code: int | None) -> None:
        handler, self.handler = self.handler, None
        if handler and code == SIGNED_OUT:
            await self.say(await in_thread(handler.player.pk, handler.turn_away))
        await super().leave(code)
        if not handler:
            return
        await self.channel_layer.group_discard(live.group_of(handler.player.pk), self.channel_name)
        # If the database is down, a run cannot be released here, but its claim expires by itself.
        with suppress(DatabaseError, InterfaceError):
            await in_thread(handler.player.pk, handler.leave)
