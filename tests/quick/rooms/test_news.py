import asyncio
from concurrent.futures import ThreadPoolExecutor
from copy import copy
from dataclasses import replace
from datetime import timedelta
from types import SimpleNamespace
from unittest import mock

import pytest
from django.utils import timezone

from casino.rooms import audience, state
from casino.rooms.serializers import serialize_room
from ganbate.live import LOCAL
from ganbate.live.layer import GroupLayer
from tests.support.rooms import play_round, room_of

pytestmark = pytest.mark.django_db


def test_moves_may_be_gathered_but_not_the_start_of_the_clock_or_the_cards(monkeypatch):
    _, ana = room_of("Ana")
    can_wait = []
    monkeypatch.setattr(state, "tell_group", lambda group, event: can_wait.append(event["can_wait"]))
    ana.bet(banker=100)
    ana.send_share()
    ana.bet(banker=200, ready=True)
    assert can_wait == [False, True, True, False]


class Page:
    """A viewer of a room whose every reading gives `self.state`, so that no other thread needs the database."""

    language = "en"

    def __init__(self, friend, monkeypatch):
        async def look(*_):
            return audience.Look(replace(self.state, read_at=timezone.now()))

        self.player, self.state, self.pushes = friend.player, state.read_state(friend.room.pk), asyncio.Queue()
        self.layer = GroupLayer()
        monkeypatch.setattr(audience, "get_channel_layer", lambda: self.layer)
        monkeypatch.setattr(audience, "in_thread", look)
        # Nothing else may wake the audience while the test waits.
        monkeypatch.setattr(audience, "POLL_SECONDS", 3600)
        monkeypatch.setattr(audience, "AWAY_AFTER", timedelta(hours=1))

    async def show(self, _, room, ending):
        self.pushes.put_nowait(room)

    def watch(self, steps):
        async def watching():
            (listeners := audience.audience_of(self.state)).add(self)
            try:
                await asyncio.wait_for(steps(), 60)
            finally:
                listeners.remove(self)

        with ThreadPoolExecutor(1) as thread:  # Playwright may have a loop running on this one.
            thread.submit(asyncio.run, watching()).result()


def test_the_cards_do_not_wait_for_the_gap_between_pushes(monkeypatch):
    room, ana = room_of("Ana")
    page, events = Page(ana, monkeypatch), []
    monkeypatch.setattr(audience, "GAP_SECONDS", 3600)
    monkeypatch.setattr(state, "tell_group", lambda group, event: events.append(event))
    play_round(ana)
    dealt = state.read_state(room.pk)
    assert [event["is_deal"] for event in events] == [False, False, True]

    async def steps():
        assert (await page.pushes.get())["last_dealt"] == -1
        page.state = dealt
        page.layer.send_from_thread(state.group_of(room.pk), events[-1])
        assert (await page.pushes.get())["last_dealt"] == 0

    page.watch(steps)


def test_pages_are_told_when_the_short_code_expires(monkeypatch):
    page = Page(room_of("Ana")[1], monkeypatch)
    page.state.room.join_until = timezone.now() + timedelta(seconds=0.2)

    async def steps():
        while (await page.pushes.get())["join_code"]:
            pass
        assert timezone.now() >= page.state.room.join_until

    page.watch(steps)


def test_moves_are_gathered_for_longer_only_while_many_rooms_are_betting(monkeypatch):
    room, ana = room_of("Ana")
    page = Page(ana, monkeypatch)
    waiting, betting = page.state, ana.bet(banker=100)
    # With this limit, one room that is betting fills the process.
    monkeypatch.setattr(audience, "MOST_MOVE_PUSHES_A_SECOND", 0.4)
    monkeypatch.setattr(audience, "time", SimpleNamespace(monotonic=lambda: 0))

    async def gap_after_a_move():
        loop, gaps = asyncio.get_running_loop(), asyncio.Queue()
        with mock.patch.object(loop, "call_later", lambda gap, wake: gaps.put_nowait(gap) or loop.call_soon(wake)):
            page.layer.send_from_thread(state.group_of(room.pk), {"type": "room.changed", "can_wait": True})
            return await gaps.get()

    async def steps():
        await page.pushes.get()
        page.state = betting
        assert await gap_after_a_move() == 0.75
        await page.pushes.get()
        assert await gap_after_a_move() == 2.5

    # The second time shows that a room which has lost its last page no longer counts.
    for _ in range(2):
        page.state, page.pushes, page.layer = waiting, asyncio.Queue(), GroupLayer()
        page.watch(steps)


def news_of_moves(monkeypatch):
    """Start a round, and return a list that gathers the events of its later moves, with its two seats."""
    (_, ana, ben), events = room_of("Ana", "Ben"), []
    ana.bet(banker=100)
    monkeypatch.setattr(state, "tell_group", lambda group, event: events.append(event))
    return events, ana, ben


def test_a_move_leaves_the_state_that_a_read_would_give(monkeypatch):
    events, ana, ben = news_of_moves(monkeypatch)
    for move in (lambda: ben.bet(tie=100), ben.send_share, lambda: ana.bet(player=200, ready=True), ben.bet):
        move()
        left, read = events[-1][LOCAL], state.read_state(ana.room.pk)
        for viewer in (ana.player, ben.player):
            assert serialize_room(left, viewer) == serialize_room(read, viewer)
        assert left.room.version == read.room.version


@pytest.mark.parametrize(
    ("other_news", "began_after_the_read", "is_read"),
    [([], True, False), ([{"type": "room.changed", "can_wait": True}], True, True), ([], False, True)],
    ids=["only moves", "another change", "moves older than the last read"],
)
def test_moves_are_pushed_without_a_read_if_they_tell_all(monkeypatch, other_news, began_after_the_read, is_read):
    events, ana, ben = news_of_moves(monkeypatch)
    page = Page(ana, monkeypatch)
    monkeypatch.setattr(audience, "MOVES_GAP_SECONDS", 0.05)
    ben.bet(tie=100)
    newest = ben.bet(tie=200).room.version
    read = replace(page.state, room=copy(page.state.room))
    read.room.version = newest + 1

    async def steps():
        await page.pushes.get()
        page.state = read
        for event in events if began_after_the_read else ():
            event[LOCAL].move_began_at = timezone.now()
        # Threads can tell of their moves out of order.
        for event in [*other_news, *reversed(events)]:
            page.layer.send_from_thread(state.group_of(ana.room.pk), event)
        assert (await page.pushes.get())["version"] == newest + is_read

    page.watch(steps)
