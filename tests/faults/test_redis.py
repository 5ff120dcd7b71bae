"""Redis stops, or hangs. A tab is open on one machine, and its player deals through another."""

import signal

import pytest

from tests.support.api_player import ApiPlayer, Load
from tests.support.browserless import Visitor, ask, close_code, hear
from tests.support.programs import eventually
from tests.support.sites import running_site


@pytest.fixture
def machines(kind, tmp_path):
    with (
        running_site(kind, tmp_path / "one", with_redis=True, GANBATE_RATE_LIMITS="on") as site,
        site.another_machine(tmp_path / "other") as other,
    ):
        yield site, other


def is_heard(socket, player):
    """A subscription takes a moment to hold, so callers try until one deal is heard."""
    key = f"probe-{len(player.acknowledged)}"
    player.play(key=key)
    try:
        while hear(socket, patience=1)["cause"] != key:
            pass
    except TimeoutError:
        return False
    return True


def test_deals_go_on_and_live_updates_return(machines):
    site, other = machines
    visitor = Visitor(site.origin)
    elsewhere = ApiPlayer(other.origin, visitor.new_token())
    with Load(site.origin, 4, within_rate_limits=True).playing() as load, visitor.socket() as old:
        eventually(lambda: is_heard(old, elsewhere))
        site.redis.stop()
        eventually(lambda: "live updates stay in this process" in site.output())
        load.wait_for_more_deals()
        assert not is_heard(old, elsewhere)

        runner = Visitor(site.origin)
        with runner.socket() as socket:
            assert runner.start(socket)["type"] == "dealt"
        with visitor.socket() as new:
            assert ask(new, type="sync", cursor=0)["type"] == "update"
            site.redis.start()
            # Each is told to catch up, though nothing new has happened.
            for socket in (old, new):
                while hear(socket)["cause"]:
                    pass
            assert eventually(lambda: is_heard(new, elsewhere))
        assert eventually(lambda: is_heard(old, elsewhere))
    assert (load.setbacks(0), load.setbacks(503), " ERROR " in site.output() + other.output()) == (0, 0, False)
    site.assert_sound(elsewhere, *load.players)


def test_a_redis_that_hangs_holds_up_no_deal_and_no_signing_out(machines):
    site, other = machines
    visitor = Visitor(site.origin)
    visitor.post("/account/sign-up", username="ana", password="correct horse battery")
    with Load(site.origin, 4, within_rate_limits=True).playing() as load, visitor.socket() as socket:
        site.redis.process.send_signal(signal.SIGSTOP)
        load.wait_for_more_deals()
        eventually(lambda: "live updates stay in this process" in site.output())
        visitor.origin = other.origin
        visitor.post("/account/sign-out")
        site.redis.process.send_signal(signal.SIGCONT)
        assert close_code(socket) == 4401
    site.assert_sound(*load.players)
