import pytest

from casino.rooms import state
from tests.support.rooms import room_of

pytestmark = pytest.mark.django_db


def test_moves_may_be_gathered_but_not_the_start_of_the_clock_or_the_cards(monkeypatch):
    _, ana = room_of("Ana")
    can_wait = []
    monkeypatch.setattr(state, "tell_group", lambda group, event: can_wait.append(event["can_wait"]))
    ana.bet(banker=100)
    ana.send_share()
    ana.bet(banker=200, ready=True)
    assert can_wait == [False, True, True, False]
