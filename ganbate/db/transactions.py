"""Transactions, and how long one may wait for another."""

import threading
from collections.abc import Iterator
from contextlib import contextmanager
from time import perf_counter
from typing import Any

from django.conf import settings
from django.db import OperationalError, connection, transaction

from ganbate import metrics
from ganbate.environment import LOCK_WAIT_SECONDS

# SQLite allows one writer, and makes the others sleep and retry. Threads queue on this lock instead, so that the next
# one starts as soon as the last has finished.
_sqlite_writer = threading.RLock()


@contextmanager
def write_transaction() -> Iterator[None]:
    if connection.vendor != "sqlite":
        with transaction.atomic():
            yield
        return
    began = perf_counter()
    if not _sqlite_writer.acquire(timeout=LOCK_WAIT_SECONDS):
        metrics.time_lock_wait("database", began)
        raise OperationalError("The queue of writers did not move.")
    try:
        with transaction.atomic():
            if settings.METRICS_TOKEN and not connection.savepoint_ids:  # An inner transaction has the lock already.
                metrics.time_lock_wait("database", began)
            yield
    finally:
        _sqlite_writer.release()


@contextmanager
def read_snapshot() -> Iterator[None]:
    """Read the database as of one moment, without blocking deals. On SQLite, `atomic` would take the write lock."""
    if connection.in_atomic_block or getattr(connection.connection, "in_transaction", False):
        yield
    elif connection.vendor == "sqlite":
        with connection.cursor() as cursor:
            cursor.execute("BEGIN DEFERRED")
            try:
                yield
            finally:
                connection.rollback()
    else:
        with transaction.atomic(), connection.cursor() as cursor:
            cursor.execute("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ, READ ONLY")
            yield


def limit_lock_waits(connection: Any, **_: object) -> None:
    """Set time-outs on a server's connection, so that a machine which hangs cannot keep a wallet locked for ever."""
    if connection.vendor == "postgresql":
        with connection.cursor() as cursor:
            cursor.execute(f"SET lock_timeout = '{LOCK_WAIT_SECONDS}s'")
            cursor.execute("SET idle_in_transaction_session_timeout = '60s'")


def keep_savepoints_in_memory(connection: Any, **_: object) -> None:
    """Stop SQLite from copying the pages behind a savepoint to a temporary file, with some 50 writes for each deal.

    Large sorts then stay in memory too, so this is only for a server's connections.
    """
    if connection.vendor == "sqlite":
        connection.connection.execute("PRAGMA temp_store=MEMORY")
