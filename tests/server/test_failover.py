"""A running site whose PostgreSQL restarts, and then fails over to a copy that has lost commits."""

from tests.support.api_player import ApiPlayer
from tests.support.daemons import PostgreSQL
from tests.support.sites import Site

NOTICED = "Retired the seeds of 1 player"


def test_a_failover_retires_the_seeds_before_any_deal_and_a_restart_does_not(tmp_path):
    with PostgreSQL() as database:
        site = Site(tmp_path, database, DATABASE_URL=database.url.replace("//postgres", "//ganbate"))
        site.sql("CREATE ROLE ganbate LOGIN; GRANT ALL ON SCHEMA public TO ganbate")
        with site:
            player = ApiPlayer(site.origin)
            first = player.play().json()["server_seed_hash"]
            database.copy_files()
            assert (player.play(key="lost").json()["server_seed_hash"], NOTICED in site.output()) == (first, False)
            revealed = {player.rotate().json()["revealed"]["server_seed_hash"] for _ in range(2)}

            database.recover_copy()
            del player.acknowledged["lost"]
            after = {player.play().json()["server_seed_hash"] for _ in range(2)}
            assert (len(after), after & revealed, site.output().count(NOTICED)) == (1, set(), 1)

            # A connection to a pooler outlives a failover, so it meets the other timeline only as it deals.
            site.sql("UPDATE fairness_timeline SET name = 'another'")
            assert player.play().json()["server_seed_hash"] not in after
            assert site.output().count(NOTICED) == 2
            site.assert_sound(player)
