"""A socket asks the database at each message whether its sign-in still holds, even if no event has told it."""

import pytest
from django.contrib.sessions.models import Session
from django.utils import timezone

from casino.table.socket_handler import Handler
from ganbate.accounts.models import Player

ENDINGS = {
    "signed out": lambda: Session.objects.all().delete(),
    "expired": lambda: Session.objects.update(expire_date=timezone.now()),
    "damaged": lambda: Session.objects.update(session_data="x"),
    "signed out everywhere": lambda: Player.objects.update(session_epoch=1),
    "new password": lambda: Player.objects.update(password="another"),
    "suspended": lambda: Player.objects.update(is_suspended=True),
    "inactive": lambda: Player.objects.update(is_active=False),
    "deleted": lambda: Player.objects.update(deleted_at=timezone.now()),
}


@pytest.fixture
def handler(client, db):
    client.post("/baccarat/confirm-age")
    return Handler(Player.objects.get(), {name: cookie.value for name, cookie in client.cookies.items()})


@pytest.mark.parametrize("ending", ENDINGS)
def test_the_next_message_meets_an_ended_sign_in(handler, ending, django_assert_num_queries):
    assert handler.is_still_welcome()
    with django_assert_num_queries(1):
        assert handler.is_still_welcome()
    ENDINGS[ending]()
    assert [handler.answer({}), handler.answer({})] == [None, None]


def test_another_players_session_is_no_sign_in(handler, guest):
    assert not Handler(guest, handler.cookies).is_still_welcome()
