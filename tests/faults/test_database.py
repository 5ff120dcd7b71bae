"""A database that goes away or cannot be written: a clear 503, then recovery with no restart."""

import re
import resource
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager

import pytest
import requests

from tests.support.api_player import ApiPlayer, Load, stakes
from tests.support.browserless import Visitor, ask, close_code
from tests.support.daemons import PostgreSQL
from tests.support.programs import eventually
from tests.support.sites import Site, running_site


def assert_unavailable(answer):
    assert (answer.status_code, answer.headers["Retry-After"]) == (503, "2")
    assert "The database cannot be reached, or cannot be written to" in answer.text


def test_postgresql_is_restarted_under_load(tmp_path):
    with running_site("postgresql", tmp_path) as site:
        visitor, workers = Visitor(site.origin), site.worker_ids()
        with Load(site.origin, flat_out=True).playing() as load, visitor.socket() as socket:
            for _ in range(2):
                before = load.setbacks(503)
                site.database.stop()
                assert_unavailable(requests.get(f"{site.origin}/healthz"))
                assert_unavailable(visitor.deal("during"))
                eventually(lambda before=before: load.setbacks(503) > before)
                site.database.start()
                load.wait_for_more_deals()
            assert ask(socket, type="sync", cursor=0)["type"] == "update"
        assert (visitor.deal("during").status_code, visitor.nonce()) == (200, 1)
        assert (requests.get(f"{site.origin}/healthz").status_code, site.worker_ids()) == (200, workers)
        site.assert_sound(*load.players)
        assert all(re.match(r"\d{4}-\S+Z [A-Z]+ |Ganbate is dealing", line) for line in site.output().splitlines())


@contextmanager
def unwritable(site):
    """PostgreSQL turns read-only. SQLite's writes fail as on a full disk, which binds root too."""
    if site.database:

        def set_read_only(value):
            site.sql(f"ALTER SYSTEM SET default_transaction_read_only = {value}")
            site.sql("SELECT pg_reload_conf()")
            eventually(lambda: site.sql("SHOW default_transaction_read_only") == [(value,)])

        set_read_only("on")
        yield
        set_read_only("off")
    elif not hasattr(resource, "prlimit"):
        pytest.skip("Only Linux can limit another process's writes.")
    else:
        limits = resource.prlimit(site.process.pid, resource.RLIMIT_FSIZE, (0, resource.RLIM_INFINITY))
        yield
        resource.prlimit(site.process.pid, resource.RLIMIT_FSIZE, limits)


def test_the_database_cannot_be_written(site):
    visitor, workers = Visitor(site.origin), site.worker_ids()
    with Load(site.origin).playing() as load, unwritable(site), visitor.socket() as socket:
        eventually(lambda: all(player.setbacks[503] for player in load.players))
        assert_unavailable(load.players[0].rotate())
        assert_unavailable(visitor.deal("during"))
        assert_unavailable(requests.post(f"{site.origin}/api/guests", json={"adult": True}))
        assert_unavailable(visitor.post("/account/sign-up", username="ana", password="correct horse battery"))
        assert visitor.http.get(f"{site.origin}/bets").status_code == 200
        visitor.send_start(socket)
        assert close_code(socket) == 4500
    with visitor.socket() as socket:
        assert visitor.start(socket)["type"] == "dealt"
    assert site.worker_ids() == workers
    site.assert_sound(*load.players)


def test_a_lock_that_is_never_let_go_is_not_waited_for_for_ever(site):
    player = ApiPlayer(site.origin)
    with site.connect() as hung:
        hung.execute("BEGIN")
        hung.execute("UPDATE accounts_wallet SET balance_cents = balance_cents")
        assert_unavailable(player.play_once(stakes(tie=1), "key"))
        hung.execute("ROLLBACK")
    assert player.play_once(stakes(tie=1), "key").status_code == 201
    site.assert_sound(player)


def test_one_locked_wallet_holds_up_no_other_player(tmp_path):
    with PostgreSQL(migrated=True) as database, Site(tmp_path, database) as site, ThreadPoolExecutor(20) as pool:
        stuck, other = ApiPlayer(site.origin), ApiPlayer(site.origin)
        with site.connect() as hung, hung.transaction():
            hung.execute("SELECT 1 FROM accounts_wallet ORDER BY player_id LIMIT 1 FOR UPDATE")
            waiting = [pool.submit(stuck.play) for _ in range(20)]
            eventually(lambda: site.sql("SELECT count(*) FROM pg_locks WHERE NOT granted")[0][0])
            assert [other.play().status_code for _ in range(10)] == [201] * 10
            assert not stuck.setbacks  # So no thread had to be freed by a timeout.
        assert {each.result().status_code for each in waiting} == {201}
        site.assert_sound(stuck, other)
