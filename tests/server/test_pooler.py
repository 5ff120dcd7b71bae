"""A site behind a real PgBouncer that lends connections by transaction."""

from contextlib import ExitStack

import pytest

from tests.support.api_player import ApiPlayer
from tests.support.daemons import PostgreSQL, pooler
from tests.support.programs import eventually, link_static_files
from tests.support.sites import Site


@pytest.fixture(scope="module")
def database():
    with PostgreSQL() as database:
        yield database


def test_servers_start_together_and_again_and_commands_work(database, tmp_path):
    with pooler(database, size=5) as url, ExitStack() as stack:
        sites = [Site(tmp_path, database, DATABASE_URL=url) for _ in range(2)]
        sites[1].log = tmp_path / "second.log"
        link_static_files(tmp_path)
        for site in sites:
            site.launch()
            stack.callback(site.stop)
        for site in sites:
            site.wait_until_ready()
        assert sum("Applied" in site.output() for site in sites) == 1
        assert site.sql("SELECT count(*) FROM pg_locks WHERE locktype = 'advisory'") == [(0,)]
        site.stop()
        site.start()
        player = ApiPlayer(site.origin)
        assert player.play().status_code == 201
        assert "Using the PostgreSQL database name=postgres host=127.0.0.1" in site.output()
        for command in (["backup", tmp_path / "backup"], ["restore", tmp_path / "backup", "--replace"]):
            ran = site.run(*command)
            assert (ran.returncode, "Used the PostgreSQL database" in ran.stderr) == (0, True), ran.stderr
        site.assert_sound(player)


def test_a_start_that_waits_for_the_pooler_says_so(database, tmp_path):
    with pooler(database, size=1) as url:
        site = Site(tmp_path, database, DATABASE_URL=url)
        site.launch()
        try:
            eventually(lambda: "a second connection from a pooler" in site.output())
        finally:
            site.process.kill()
            site.process.wait()
        assert site.output().count("\n") == 1
