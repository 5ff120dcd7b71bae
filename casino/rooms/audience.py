"""Pushing a room's changes to the sockets that this process has open on it.

One `Audience` reads the room at most once for each change and sends it to all of them. Its tasks inherit the first
socket's language, so they must switch to each viewer's language before rendering any text.
"""

import asyncio
import logging
import math
import time
from collections.abc import Collection
from contextlib import suppress
from dataclasses import dataclass, field
from functools import cache
from typing import Protocol

from channels.layers import get_channel_layer
from django.conf import settings
from django.http import Http404
from django.utils import timezone, translation

from casino.models.rooms import AWAY_AFTER, RoundState
from casino.rooms import pace, page_data
from casino.rooms.rounds import current_state
from casino.rooms.serializers import find_round
from casino.rooms.state import SEATS, RoomState, group_of
from casino.serializers import Record
from casino.table.socket_handler import Message
from casino.table.socket_threads import in_thread
from ganbate.accounts.models import Player, Wallet
from ganbate.live import LOCAL

MAX_WATCHERS = 50
MAX_SCREENS = 10
# Changes that come this close together are sent as one, but a deal is sent at once.
GAP_SECONDS = 0.15
# Wagers and shares are the most frequent changes, so they are collected for longer before they are sent.
MOVES_GAP_SECONDS = 0.75
# When many rooms are betting, that gap grows to keep a process within this. Moves and deals then keep the processor.
MOST_MOVE_PUSHES_A_SECOND = 100
# The room is read this often while Redis or the database is out of reach.
POLL_SECONDS = 1

logger = logging.getLogger(__name__)


class Viewer(Protocol):
    language: str

    @property
    def player(self) -> Player | None:
        """A screen has no player."""

    async def show(self, state: RoomState, common: Record, ending: Record | None) -> None: ...

    async def say(self, message: Message) -> None: ...

    async def lose_room(self) -> None: ...


@dataclass(slots=True)
class Look:
    state: RoomState
    # If a round has just been dealt, this holds its rendered ending, by player and language.
    endings: dict[tuple[Player | None, str], Record] = field(default_factory=dict)


class Audience:
    def __init__(self, state: RoomState) -> None:
        self._state, self._room_pk = state, state.room.pk
        self._viewers: set[Viewer] = set()
        self._behind: set[Viewer] = set()
        self._changed, self._dealt = asyncio.Event(), asyncio.Event()
        self._looked_at = 0.0
        # Since the last push, moves in this process have left these states. None means that the room must be read.
        self._heard: list[RoomState | None] = []
        self._last_read_at = state.read_at
        # This timer runs while wagers and shares are being collected for the next push.
        self._gathering: asyncio.TimerHandle | None = None
        self._tasks = [asyncio.create_task(self._listen()), asyncio.create_task(self._follow())]

    def has_place_for(self, player: Player, state: RoomState) -> bool:
        """Return whether a player may connect. Each free seat allows one extra watcher, who may have come to sit."""
        seated = {member.player_id for member in state.seated}
        watching = {viewer.player.pk for viewer in self._viewers if viewer.player} - seated - {player.pk}
        return player.pk in seated or len(watching) < MAX_WATCHERS + len(SEATS) - len(seated)

    def has_place_for_screen(self) -> bool:
        return sum(not viewer.player for viewer in self._viewers) < MAX_SCREENS

    def add(self, viewer: Viewer) -> None:
        self._viewers.add(viewer)
        self._behind.add(viewer)
        self._read_again()

    def _read_again(self) -> None:
        self._heard.append(None)
        self._changed.set()

    def remove(self, viewer: Viewer) -> None:
        self._viewers.discard(viewer)
        self._behind.discard(viewer)
        if not self._viewers and _audiences.get(self._room_pk) is self:
            del _audiences[self._room_pk]
            _betting.discard(self)
            for task in self._tasks:
                task.cancel()

    async def _listen(self) -> None:
        layer, group = get_channel_layer(), group_of(self._room_pk)
        await layer.group_add(group, channel := await layer.new_channel())
        # Subscribing to Redis takes a moment, in which a change could be missed. So read the room again soon.
        second_look = asyncio.get_running_loop().call_later(POLL_SECONDS, self._read_again)
        try:
            while True:
                event = await layer.receive(channel)
                if event["type"] == "room.message":
                    for viewer in list(self._viewers):
                        await viewer.say(event["message"] | {"push": True})
                    continue
                self._heard.append(event.get(LOCAL))
                if not event.get("can_wait"):
                    self._changed.set()
                    if event.get("is_deal"):
                        self._dealt.set()
                elif not self._gathering:
                    self._gathering = asyncio.get_running_loop().call_later(self._time_to_gather(), self._changed.set)
        finally:
            second_look.cancel()
            await layer.group_discard(group, channel)

    def _time_to_gather(self) -> float:
        """Return how long to collect moves. Stop when betting closes, since a last share could make the round due."""
        gap = max(MOVES_GAP_SECONDS, len(_betting) / MOST_MOVE_PUSHES_A_SECOND)
        seconds, closes_at = self._looked_at + gap - time.monotonic(), self._state.round.closes_at
        if closes_at and closes_at > (now := timezone.now()):
            return min(seconds, (closes_at - now).total_seconds())
        return seconds

    async def _follow(self) -> None:
        has_failed = False
        while self._viewers:
            await self._wait_for_news()
            self._looked_at = time.monotonic()
            try:
                await self._send_news()
                has_failed = False
            except Exception:
                if not has_failed:
                    logger.exception("A room could not be read, and will be tried again.")
                has_failed = True
                self._read_again()
                await asyncio.sleep(POLL_SECONDS)
            if not self._state.round.is_due:
                gap = min(self._looked_at + GAP_SECONDS - time.monotonic(), self._seconds_left())
                with suppress(TimeoutError):
                    async with asyncio.timeout(gap):
                        await self._dealt.wait()

    def _seconds_left(self) -> float:
        """Return the seconds until the room changes by itself, as its round falls due or something times out."""
        state = self._state
        moments = [member.heard_at + AWAY_AFTER for member in state.present if member.heard_at]
        moments += filter(None, [state.round.due_at, pace.next_lapse(state)])
        if state.room.join_until and state.room.join_until > state.read_at:
            moments.append(state.room.join_until)
        return (min(moments) - timezone.now()).total_seconds() if moments else 3600

    async def _wait_for_news(self) -> None:
        # No event says that Redis has gone down, so wake regularly to check. While it is down, poll the room.
        longest_wait = POLL_SECONDS if settings.REDIS_URL else math.inf
        while not (self._changed.is_set() or self._state.round.is_due or self._seconds_left() <= 0):
            with suppress(TimeoutError):
                async with asyncio.timeout(min(self._seconds_left(), longest_wait)):
                    await self._changed.wait()
            if get_channel_layer().misses_events and not self._state.room.closed_at:
                break
        self._changed.clear()
        self._dealt.clear()
        if self._gathering:
            self._gathering.cancel()
            self._gathering = None

    def _state_left_by_moves(self) -> RoomState | None:
        """Return the room as this process's last move left it, unless anything but such moves has happened."""
        heard, self._heard = self._heard, []
        if not heard or not all(heard):
            return None
        state = max(filter(None, heard), key=lambda each: each.room.version)
        # Going away changes no version, so a move that began before the last read may know less than that read did.
        began_later = state.move_began_at is not None and state.move_began_at > self._last_read_at
        is_newer = began_later and state.room.version > self._state.room.version
        # A deal needs its ending, and a screen's showing needs its present time left.
        needs_more = state.round.pk != self._state.round.pk or state.round.is_due or pace.showing_until(state)
        return state if is_newer and not needs_more else None

    async def _send_news(self) -> None:
        viewers, behind, before = list(self._viewers), set(self._behind), self._state
        readers = {(viewer.player, viewer.language) for viewer in viewers}
        left = self._state_left_by_moves()
        try:
            look = Look(left) if left else await in_thread(group_of(self._room_pk), look_at_room, before, readers)
        except Http404:
            for viewer in viewers:
                await viewer.lose_room()
            return
        self._state = state = look.state
        if not left:
            self._last_read_at = state.read_at
        self._behind -= behind
        (_betting.add if state.round.state is RoundState.BETTING else _betting.discard)(self)
        is_news = _outline(state) != _outline(before)
        common = page_data.common_part(state)
        for viewer in viewers:
            if viewer in self._viewers and (is_news or viewer in behind):
                await viewer.show(state, common, look.endings.get((viewer.player, viewer.language)))


def _outline(state: RoomState) -> tuple[object, ...]:
    """Return a value that changes whenever the room does. Its version alone misses deletions and time-outs."""
    has_code = bool(state.room.join_until and state.room.join_until > state.read_at)
    screen = pace.leading_screen(state), pace.follows_screen(state.room), pace.showing_until(state)
    return state.room.version, len(state.members), [member.pk for member in state.present], has_code, screen


def look_at_room(before: RoomState, readers: Collection[tuple[Player | None, str]]) -> Look:
    """Read the room, and deal its round if that is due. If one has been dealt since `before`, render its ending."""
    state = current_state(before.room.pk)
    if page_data.last_dealt(state) <= page_data.last_dealt(before):
        return Look(state)
    details = find_round(state, page_data.last_dealt(state))
    wallets = Wallet.objects.in_bulk([deal.player_id for deal in details.deals.values()])
    betting = {bet.player_id for bet in details.bets}

    @cache  # Watchers with the same language get the same ending.
    def ending(player: Player | None, language: str) -> Record:
        with translation.override(language):
            return page_data.ending_for(state, details, player, wallets.get(player.pk) if player else None)

    endings = {
        (each, language): ending(each if each and each.pk in betting else None, language) for each, language in readers
    }
    return Look(state, endings)


def pass_on(room_pk: int, message: Message) -> None:
    """Send a message that is not stored, such as a reaction, to the room's pages in every process."""
    get_channel_layer().send_from_thread(group_of(room_pk), {"type": "room.message", "message": message})


_audiences: dict[int, Audience] = {}
_betting: set[Audience] = set()


def audience_of(state: RoomState) -> Audience:
    """Return the room's audience in this process. Add a viewer before the next `await`, or its tasks will stop."""
    if state.room.pk not in _audiences:
        _audiences[state.room.pk] = Audience(state)
    return _audiences[state.room.pk]
