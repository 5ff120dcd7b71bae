"""The socket of a room's screen. It needs no sign-in, and is told only what any watcher is told."""

import secrets
import time
from collections.abc import Mapping
from contextlib import suppress

from django.conf import settings
from django.db import DatabaseError, InterfaceError
from django.http import Http404
from django.utils.translation import gettext as _

from casino.rooms import pace, page_data, wording
from casino.rooms.audience import Audience, audience_of, pass_on
from casino.rooms.consumers import find_state, link_gone
from casino.rooms.socket_messages import ending_of_round
from casino.rooms.state import RoomState, read_state
from casino.serializers import Record
from casino.table.handshake import player_signed_in, query_of
from casino.table.page_socket import PageSocket
from casino.table.socket_handler import Message
from casino.table.socket_threads import in_thread
from ganbate.db.transactions import read_snapshot
from ganbate.live.close_codes import NO_ROOM_TO_WATCH, NOT_FOUND

# A ping that comes sooner than this after the last is not written.
LEAST_PING_SECONDS = 1


def _state_for(code: str, cookies: Mapping[str, str]) -> RoomState | None:
    """Find the room. In the browser of the host or of a seat, a screen may use a replaced link, as their page may."""
    player = player_signed_in(cookies)
    state = find_state(code, player)
    if state and player and state.host and state.host.player_id == player.pk:
        pace.welcome_hosts_screen(state.room.pk)
    return state


def _roads(room_pk: int) -> Message:
    with read_snapshot():
        state = read_state(room_pk)
        return {"type": "roads", "beads": page_data.beads_after(state, -1), "lastDealt": page_data.last_dealt(state)}


class ScreenConsumer(PageSocket):
    kind = "room"
    player = None
    _audience: Audience | None = None
    _pinged_at: float | None = None
    _has_claimed = False
    # This is the last round that this screen has said that it has shown.
    _finished = -1

    async def greet(self) -> None:
        code = query_of(self.scope)["screen"]
        if not (state := await in_thread("screens", _state_for, code, self.scope["cookies"])):
            await self.turn_away(NOT_FOUND, link_gone(self.language))
            return
        self._state, self._key = state, secrets.token_hex(8)
        # A room's screens share one turn on the threads, however many of them there are.
        self._turn = f"screens.{state.room.pk}"
        await self.open()
        audience = audience_of(state)
        if settings.RATE_LIMITS and not audience.has_place_for_screen():
            await self.say({"type": "closing", "detail": _(wording.NO_ROOM_TO_WATCH)})
            await self.leave(NO_ROOM_TO_WATCH)
        else:
            self._audience = audience
            audience.add(self)

    @property
    def _leads(self) -> bool:
        return pace.leading_screen(self._state) == self._key

    async def hear(self, message: Message) -> None:
        try:
            answer = await self._answer_to(message)
        except Http404:
            answer = {"type": "refused", "code": "not_found", "detail": _("The room has no such round, or is gone.")}
        await self.say(answer)

    async def _answer_to(self, message: Message) -> Message:
        room_pk = self._state.room.pk
        match message:
            case {"type": "ping", "present": bool(present)}:
                await (self._claim() if present else self._release())
            case {"type": "cue", "round": int(number), "step": int(step)} if 0 <= step <= pace.MAX_STEP:
                if self._is_showing(number):
                    pass_on(room_pk, {"type": "cue", "round": page_data.last_dealt(self._state), "step": int(step)})
            case {"type": "shown", "round": int(number)}:
                if self._is_showing(number):
                    self._finished = number
                    await in_thread(self._turn, pace.finish_showing, room_pk, self._key, number)
            case {"type": "round", "number": int(number)}:
                return await in_thread(self._turn, ending_of_round, room_pk, number, None)
            case {"type": "roads"}:
                return await in_thread(self._turn, _roads, room_pk)
            case _:
                detail = _("That is not a message that the table takes.")
                return {"type": "refused", "code": "invalid_message", "detail": detail}
        return {"type": "done"}

    def _is_showing(self, number: int) -> bool:
        is_on_show = pace.showing_until(self._state) and self._finished < number == page_data.last_dealt(self._state)
        return bool(is_on_show) and self._leads

    async def _claim(self) -> None:
        now = time.monotonic()
        is_too_soon = self._pinged_at is not None and now - self._pinged_at < LEAST_PING_SECONDS
        if not is_too_soon and pace.leading_screen(self._state) in ("", self._key):
            self._pinged_at, self._has_claimed = now, True
            await in_thread(self._turn, pace.hear_screen, self._state.room.pk, self._key)

    async def _release(self) -> None:
        if self._has_claimed:
            self._has_claimed = False
            await in_thread(self._turn, pace.release_screen, self._state.room.pk, self._key)

    async def show(self, state: RoomState, common: Record, ending: Record | None) -> None:
        code = self._state.room.code
        if code != state.room.code and not await in_thread(self._turn, _state_for, code, self.scope["cookies"]):
            await self.lose_room()
            return
        self._state = state
        room = common | page_data.own_part(state, None)
        await self.say({"type": "room", "push": True, "room": room, "ending": ending, "leads": self._leads})

    async def lose_room(self) -> None:
        await self.say(link_gone(self.language))
        await self.leave(NOT_FOUND)

    async def leave(self, code: int | None) -> None:
        try:
            await super().leave(code)
            # If the room is gone or the database is down, the lead lapses by itself.
            with suppress(Http404, DatabaseError, InterfaceError):
                await self._release()
        finally:
            # Leave the audience last, because that may cancel the task that is closing this socket.
            if audience := self._audience:
                self._audience = None
                audience.remove(self)
