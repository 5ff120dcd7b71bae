"""A room's socket."""

from django.conf import settings
from django.http import Http404
from django.utils import translation
from django.utils.translation import gettext as _
from pydantic_core import to_json

from casino.rooms import pace, page_data, wording
from casino.rooms.audience import Audience, audience_of, pass_on
from casino.rooms.hosting import check_link, find_room
from casino.rooms.pings import PagePresence
from casino.rooms.socket_messages import RoomHandler
from casino.rooms.state import RoomState, read_state
from casino.serializers import Record
from casino.settlement.rounds import cause_of
from casino.table.handshake import query_of
from casino.table.player_socket import PlayerSocket
from casino.table.socket_handler import Handler, Message
from casino.table.socket_threads import in_group_commit, in_thread
from ganbate.accounts.models import Player
from ganbate.live.close_codes import NO_ROOM_TO_WATCH, NOT_FOUND


def link_gone(language: str) -> Message:
    with translation.override(language):
        return {"type": "closing", "detail": _(wording.LINK_GONE), "final": True}


def find_state(code: str, player: Player | None) -> RoomState | None:
    try:
        check_link(state := read_state(find_room(code, player).pk), code, player)
    except Http404:
        return None
    return state


def _is_peel(step: int, fold: list[object]) -> bool:
    """Check a peel, since a page raises its alarm at a malformed message. A fold is a direction and a fraction."""
    is_fold = len(fold) == 3 and all(type(part) is int and abs(part) <= 1000 for part in fold)
    return is_fold and 0 <= step <= pace.MAX_STEP


class RoomConsumer(PlayerSocket[RoomHandler]):
    kind = "room"
    _audience: Audience | None = None

    async def admit(self, player: Player) -> None:
        if not (state := await in_thread(player.pk, find_state, query_of(self.scope)["room"], player)):
            await self.turn_away(NOT_FOUND, link_gone(self.language))
            return
        self.player, self._state = player, state
        self._presence = PagePresence(player, state)
        await self.let_in(RoomHandler(player, state.room.pk, self.scope["cookies"]))
        audience = audience_of(state)
        if settings.RATE_LIMITS and not audience.has_place_for(player, state):
            await self.say({"type": "closing", "detail": _(wording.NO_ROOM_TO_WATCH)})
            await self.leave(NO_ROOM_TO_WATCH)
        else:
            self._audience = audience
            audience.add(self)

    async def answer_to(self, handler: Handler, message: Message) -> Message | None:
        match message:
            case {"type": "ping", "present": bool(present)}:
                await self._presence.hear_ping(present=present)
                return {"type": "done"}
            case {"type": "peel", "step": int(step), "fold": [*fold], "turned": bool(turned)} if _is_peel(step, fold):
                self._pass_on_peel({"step": int(step), "fold": fold, "turned": turned})
                return {"type": "done"}
            case {"type": "wagers" | "share"}:
                await self._presence.hear_move()
                return await in_group_commit(self.player.pk, handler.answer, message)
            case {"type": "react" | "remove" | "replace-link" | "start-tournament" | "pause"}:
                await self._presence.hear_move()
        return await super().answer_to(handler, message)

    def _pass_on_peel(self, peel: Message) -> None:
        """Show everyone how a squeezer holds their card. A peel comes ten times a second, so this makes no query."""
        state = self._state
        seat = (member := state.member_of(self.player)) and member.seat
        if pace.showing_until(state) and seat in state.room.squeezers.values():
            pass_on(state.room.pk, {"type": "peel", "round": page_data.last_dealt(state), "seat": seat, **peel})

    async def show(self, state: RoomState, common: Record, ending: Record | None) -> None:
        try:
            check_link(state, self._state.room.code, self.player)
        except Http404:
            await self.lose_room()
            return
        self._state = state
        self._presence.see(state)
        room = common | page_data.own_part(state, self.player)
        # Pushes are most of what a process sends, and this encoder takes half the time of the one that `say` uses.
        await self.send(to_json({"type": "room", "push": True, "room": room, "ending": ending}).decode())

    async def lose_room(self) -> None:
        await self.say(link_gone(self.language))
        await self.leave(NOT_FOUND)

    async def player_changed(self, event: Message) -> None:
        if self.handler and event["cause"] != cause_of(self.handler.room_pk):
            await super().player_changed(event)

    async def leave(self, code: int | None) -> None:
        try:
            await super().leave(code)
        finally:
            # Leave the audience last, because that may cancel the task that is closing this socket.
            if audience := self._audience:
                self._audience = None
                audience.remove(self)
