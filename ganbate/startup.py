"""Bringing a data folder or database up to date, so that nobody has to do it by hand."""

import logging
from collections.abc import Iterator
from contextlib import contextmanager

from django.conf import settings
from django.core.files import locks
from django.core.management import call_command
from django.db import DatabaseError, connection
from django.db.migrations.executor import MigrationExecutor

from ganbate.environment import SetupError

# Any number that no other program on the database uses: these are the bytes of "ganbate".
_ADVISORY_LOCK = 0x67616E62617465

logger = logging.getLogger(__name__)


def migrate() -> None:
    """Of servers that start together, one migrates and the others wait for it."""
    # Taken before connecting: two that turn a new SQLite file to WAL at once would fail.
    lock = folder_lock() if connection.vendor == "sqlite" else _database_lock()
    with failing_in_one_line("open the database"), lock:
        pending = pending_migrations()
        call_command("migrate", interactive=False, verbosity=0)
    if pending:
        logger.info("Applied %d migrations.", pending)


def pending_migrations() -> int:
    executor = MigrationExecutor(connection)
    return len(executor.migration_plan(executor.loader.graph.leaf_nodes()))


def check_migrated() -> None:
    """For commands that do not migrate: a server may be running, and a mistyped folder must not pass for a site."""
    if pending_migrations():
        raise SetupError(
            "this database is new or out of date. Check GANBATE_DATA_DIR and DATABASE_URL, or run `ganbate migrate`."
        )


@contextmanager
def failing_in_one_line(doing: str) -> Iterator[None]:
    """Only a message's first line: PostgreSQL quotes rows in the later ones."""
    try:
        yield
    except DatabaseError as error:
        raise SetupError(f"cannot {doing}: {str(error).splitlines()[0]}") from None
    except OSError as error:
        raise SetupError(f"cannot {doing}: {error.strerror}.") from None


@contextmanager
def folder_lock() -> Iterator[None]:
    """Held by one process at a time, of those that share the data folder."""
    with (settings.DATA_DIR / "lock").open("w") as file:
        locks.lock(file, locks.LOCK_EX)
        yield


@contextmanager
def _database_lock() -> Iterator[None]:
    with connection.cursor() as cursor:
        cursor.execute("SELECT pg_advisory_lock(%s)", [_ADVISORY_LOCK])
    try:
        yield
    finally:
        connection.close()  # The lock ends with the session.
