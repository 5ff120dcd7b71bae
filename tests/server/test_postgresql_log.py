"""No failed write puts a live seed in the log of a PostgreSQL with default settings, whose role is no superuser."""

import re

import psycopg

from tests.support.daemons import PostgreSQL
from tests.support.programs import ROOT, run_ganbate


def test_a_failed_write_leaves_its_seed_out_of_the_log(tmp_path):
    with PostgreSQL() as database:
        with psycopg.connect(database.url, autocommit=True) as superuser:
            superuser.execute("CREATE ROLE ganbate LOGIN")
            superuser.execute("CREATE DATABASE ganbate OWNER ganbate")
        url, program = database.url.replace("/postgres", "/ganbate"), "import tests.support.failing_seed_writes"
        ran = run_ganbate(tmp_path, "shell", "--command", program, DATABASE_URL=url, PYTHONPATH=ROOT)
        log = database.log()
    assert ran.returncode == 0, ran.stderr
    assert ran.stdout.count("Writing a server seed failed") == log.count("STATEMENT:  DO") == 21
    seeds = re.findall(r"seed: (\w{64})", ran.stdout)
    assert len(seeds) > 3
    assert [seed for seed in seeds if seed[:16] in log] == []
