"""One task speaks to all of a room's sockets, each in its own language. Django's own message stands in for ours."""

import asyncio
from unittest.mock import AsyncMock, Mock

import pytest
from django.utils import translation

from casino.rooms import page_data, wording
from casino.rooms.audience import Audience
from casino.rooms.consumers import RoomConsumer
from casino.rooms.state import read_state
from casino.settlement.new_players import set_up_player
from tests.support.rooms import room_of, run_out_the_clock

PASSWORD = {"en": "Password", "ja": "パスワード", "ko": "비밀번호"}


def endings_shown(before, readers):
    """Return the ending that each player's socket is shown by an audience that last saw the room as `before`."""

    async def watch():
        audience = Audience(before)
        queues = [asyncio.Queue() for _ in readers]
        viewers = [
            Mock(player=player, language=language, show=lambda state, shared, ending, to=queue: to.put(ending))
            for (player, language), queue in zip(readers, queues, strict=True)
        ]
        for viewer in viewers:
            audience.add(viewer)
        async with asyncio.timeout(30):
            return [await queue.get() for queue in queues]

    with translation.override("ko"):
        return asyncio.run(watch())


@pytest.mark.django_db(transaction=True)
def test_an_ending_is_drawn_once_for_each_players_language_and_each_language_of_the_watchers(monkeypatch):
    monkeypatch.setattr(page_data, "render_to_string", draw := Mock(side_effect=lambda *_: translation.get_language()))
    room, ana, ben = room_of("Ana", "Ben")
    ana.bet(tie=100)
    ben.bet(tie=100)
    ana.send_share()
    before = read_state(room.pk)
    run_out_the_clock(room)
    readers = [(ben.player, "ja"), (ben.player, "en"), (ana.player, "ko")]
    readers += [(set_up_player(), language) for language in ("ja", "ja", "en")]
    endings = endings_shown(before, readers)
    assert [ending["html"] for ending in endings] == [language for _, language in readers]
    assert [ending["my_seat"] for ending in endings] == [2, 2, 1, None, None, None]
    assert draw.call_count == 5


@pytest.mark.parametrize("language", PASSWORD)
def test_a_socket_hears_of_a_lost_room_in_its_own_language_whoever_tells_it(monkeypatch, language):
    monkeypatch.setattr(wording, "LINK_GONE", "Password")
    socket = RoomConsumer()
    socket.language, socket.say = language, AsyncMock()
    with translation.override("zh-hans"):
        asyncio.run(socket.lose_room())
    assert socket.say.call_args.args[0]["detail"] == PASSWORD[language]
