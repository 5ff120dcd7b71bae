"""Bringing a data folder or database up to date, so that nobody has to do it by hand."""

import logging
import sqlite3
import threading
from collections.abc import Iterator
from contextlib import closing, contextmanager

from django.conf import settings
from django.core.files import locks
from django.core.management import call_command
from django.db import Error, connection
from django.db.migrations.executor import MigrationExecutor

from ganbate.environment import SetupError, make_folder

# This identifies the migration lock in PostgreSQL. Any unique number would do; these are the bytes of "ganbate!".
_ADVISORY_LOCK = 0x67616E6261746521
QUIET_SECONDS = 10

logger = logging.getLogger(__name__)


def migrate() -> None:
    """Apply any pending migrations. If several servers start together, one migrates and the others wait."""
    str(settings.SECRET_KEY)  # Reading the key creates it on a new site, before any worker needs it.
    # Two processes that switch a new SQLite file to WAL mode at once would fail, so lock before connecting.
    lock = folder_lock() if connection.vendor == "sqlite" else _database_lock()
    delay = "Still migrating, or waiting for another server to do so, or for a second connection from a pooler."
    notice = threading.Timer(QUIET_SECONDS, logger.info, [delay])
    notice.start()
    try:
        with failing_in_one_line("open the database"), lock:
            pending = pending_migrations()
            call_command("migrate", interactive=False, verbosity=0)
    finally:
        notice.cancel()
    if pending:
        logger.info("Applied %d migrations.", pending)


def pending_migrations() -> int:
    executor = MigrationExecutor(connection)
    return len(executor.migration_plan(executor.loader.graph.leaf_nodes()))


def check_migrated() -> None:
    """Stop a command if the database is new or out of date.

    Such a command must not migrate, because a server may be running, or the data folder may have been mistyped.
    """
    if pending_migrations():
        raise SetupError(
            f"{database_name()} is new or out of date. "
            "Check GANBATE_DATA_DIR and DATABASE_URL, or run `ganbate migrate`."
        )


def database_name() -> str:
    """Name the database for an operator, without its user or password."""
    config = connection.settings_dict
    if connection.vendor == "sqlite":
        return f"the SQLite database {config['NAME']}"
    place = {key.lower(): config[key] for key in ("NAME", "HOST", "PORT")} | config["OPTIONS"]
    known = (f"{key}={place[key]}" for key in ("service", "name", "host", "port") if place.get(key))
    return f"the PostgreSQL database {' '.join(known)}"


@contextmanager
def failing_in_one_line(doing: str) -> Iterator[None]:
    """Turn a database or file error into a one-line `SetupError`.

    Only the first line of its message is kept, because PostgreSQL may quote a row, and so a seed, in the later ones.
    """
    try:
        yield
    except (Error, sqlite3.Error) as error:
        cause = str(error).partition("\n")[0]
        raise SetupError(f"cannot {doing}: {cause} (using {database_name()})") from None
    except OSError as error:
        place = f" ({error.filename})" if error.filename else ""
        raise SetupError(f"cannot {doing}: {error.strerror or error}{place}.") from None


@contextmanager
def folder_lock() -> Iterator[None]:
    """Lock the data folder, so that only one process at a time runs the block."""
    with (make_folder(settings.DATA_DIR) / "lock").open("w") as file:
        locks.lock(file, locks.LOCK_EX)
        yield


@contextmanager
def _database_lock() -> Iterator[None]:
    """Lock the PostgreSQL database for migrating.

    Behind a connection pooler, a session's lock might never be released. So this takes a transaction's lock, on a
    second connection that stays in one transaction throughout.
    """
    with closing(connection.copy()) as holder, holder.cursor() as cursor:
        holder.set_autocommit(False)
        cursor.execute("SET LOCAL lock_timeout = 0; SET LOCAL idle_in_transaction_session_timeout = 0")
        cursor.execute("SELECT pg_advisory_xact_lock(%s)", [_ADVISORY_LOCK])
        yield
