"""Several seats' moves in one SQLite transaction."""

import asyncio
from concurrent.futures import ThreadPoolExecutor
from functools import partial

import pytest
from django.db import OperationalError, connection, transaction
from django.utils import translation

from casino.models import Deal
from casino.rooms.state import read_state
from casino.table.socket_threads import in_group_commit
from ganbate.refusals import RefusalError
from tests.support.play import assert_books_hold
from tests.support.rooms import refusal, room_of

pytestmark = [
    pytest.mark.django_db(transaction=True),
    pytest.mark.skipif(connection.vendor != "sqlite", reason="Only SQLite shares commits."),
]


def together(*moves, languages=("en", "en", "en")):
    """Make moves as their sockets would, all waiting at once. Return each one's answer or error."""

    async def send(place, move):
        translation.activate(languages[place])
        return await in_group_commit(place, move)

    async def send_all():
        return await asyncio.gather(*map(send, range(len(moves)), moves), return_exceptions=True)

    with ThreadPoolExecutor(1) as thread:  # Playwright may have a loop running on this one.
        return thread.submit(asyncio.run, send_all()).result()


def test_moves_commit_together_and_a_refusal_touches_nobody_else():
    room, ana, ben, cat = room_of("Ana", "Ben", "Cat")
    happened = []

    def bet(friend):
        friend.bet(banker=100)
        happened.append(translation.get_language())
        transaction.on_commit(partial(happened.append, "committed"))

    too_much = partial(refusal, ben.bet, banker=10**9)
    answers = together(partial(bet, ana), too_much, partial(bet, cat), languages=("ja", "en", "ko"))
    assert happened == ["ja", "ko", "committed", "committed"]
    assert answers[1][0] == RefusalError.status
    assert [bet.seat for bet in read_state(room.pk).bets] == [1, 3]


@pytest.mark.parametrize("fault", [ValueError("A bug."), OperationalError("disk I/O error")])
def test_a_failure_reaches_only_its_own_socket_and_the_round_is_dealt_once(fault):
    room, ana, ben = room_of("Ana", "Ben")
    for friend in (ana, ben):
        friend.bet(banker=100, ready=True)

    def share(friend, held):
        friend.share = held
        return friend.send_share(0).round.number

    def fail():
        raise fault

    assert together(partial(share, ana, ana.share), partial(share, ben, ben.share), fail) == [0, 1, fault]
    assert (Deal.objects.count(), read_state(room.pk).round.number) == (2, 1)
    for friend in (ana, ben):
        assert_books_hold(friend.player)
