"""A whole site as it is deployed: one process on SQLite, or two workers on PostgreSQL and Redis."""

import sqlite3
import sys
from contextlib import ExitStack, closing, contextmanager
from pathlib import Path

import psycopg

from tests.support.daemons import PostgreSQL, Redis
from tests.support.programs import GANBATE, Server, free_port, run_python

KINDS = ["sqlite", "postgresql"]
HOOKS = Path(__file__).with_name("hooks")
SECRET_KEY = "shared by every machine of a site under test, and long enough"


class Site(Server):
    """Keeps its port when it starts again."""

    def __init__(self, data_dir, database=None, redis=None, *, workers=1, **variables):
        self.database, self.redis, self.port = database, redis, free_port()
        variables = {
            "DATABASE_URL": database.url if database else f"sqlite:///{data_dir}/ganbate.sqlite3",
            "REDIS_URL": redis.url if redis else "",
            "GANBATE_SECRET_KEY": SECRET_KEY,
            **variables,
        }
        command = (*GANBATE, "serve", "--port", str(self.port), "--workers", str(workers))
        super().__init__(data_dir, command=command, **variables)

    def another_machine(self, data_dir):
        return Site(data_dir, self.database, self.redis, **self.variables)

    def guest_with_history(self, deals):
        """Their token."""
        command = [sys.executable, "-m", "tests.support.long_history", str(deals)]
        ran = run_python(self.data_dir, command, **self.variables)
        assert ran.returncode == 0, ran.stderr
        return ran.stdout.strip()

    def connect(self):
        if self.database:
            return psycopg.connect(self.database.url, autocommit=True)
        return closing(sqlite3.connect(self.data_dir / "ganbate.sqlite3", isolation_level=None, timeout=30))

    def sql(self, statement):
        with self.connect() as connection:
            cursor = connection.execute(statement)
            return cursor.fetchall() if cursor.description else []

    def assert_sound(self, *players):
        """The audit is clean, and each player has every deal that was acknowledged to them, once, and no other."""
        for player in players:
            player.assert_history_is_as_acknowledged()
        audit = self.run("audit")
        assert (audit.returncode, audit.stdout[:6]) == (0, "Clean:"), audit.stdout + audit.stderr


@contextmanager
def running_site(kind, data_dir, *, with_redis=False, **variables):
    with ExitStack() as stack:
        database = stack.enter_context(PostgreSQL(migrated=True)) if kind == "postgresql" else None
        redis = stack.enter_context(Redis()) if database or with_redis else None
        yield stack.enter_context(Site(data_dir, database, redis, workers=2 if database else 1, **variables))
