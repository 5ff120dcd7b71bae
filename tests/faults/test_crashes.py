"""kill -9 under load, while clients retry with their keys and a room plays tournaments."""

import os
import signal
from math import ceil

from tests.support.api_player import Load
from tests.support.party import Party
from tests.support.programs import eventually, is_listening
from tests.support.sites import running_site

# `make soak` asks for more. They are shared among the three tests.
KILLS = ceil(int(os.environ.get("GANBATE_TEST_KILLS", 15)) / 3)


def record_totals(record_property, load, party):
    record_property("kills", KILLS)
    record_property("deals between kills", sum(player.deal_count for player in load.players))
    record_property("tournaments", party.tournaments)
    record_property("requests that got no answer", load.setbacks(0) + party.setbacks(0))


def test_the_whole_server_is_killed_again_and_again(site, record_property):
    with Party(site.origin).playing() as party, Load(site.origin, flat_out=True).playing() as load:
        for _ in range(KILLS):
            site.stop(signal.SIGKILL)
            eventually(lambda: not is_listening(site.port))
            site.start()
            load.wait_for_more_deals()
    assert all(player.setbacks[0] >= KILLS for player in load.players)
    assert party.setbacks(0) >= KILLS
    site.assert_sound(*load.players)
    record_totals(record_property, load, party)


def test_workers_are_killed_and_replaced(tmp_path, record_property):
    with running_site("postgresql", tmp_path) as site:
        with Party(site.origin).playing() as party, Load(site.origin, flat_out=True).playing() as load:
            for _ in range(KILLS):
                oldest = site.worker_ids()[0]
                os.kill(oldest, signal.SIGKILL)
                load.wait_for_more_deals()
                with load.resting():
                    eventually(lambda gone=oldest: gone not in site.worker_ids() and len(site.worker_ids()) == 2)
                load.wait_for_more_deals()
        assert load.setbacks(0) > 0
        assert site.output().count("ended on signal 9, and is being replaced") == KILLS
        site.assert_sound(*load.players)
    record_totals(record_property, load, party)
