"""Chores: long jobs that write in short transactions, so that players' deals can run in between."""

import logging
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from time import monotonic, sleep
from typing import Any

from django.db import connection, transaction
from django.db.models import QuerySet

from ganbate.db.transactions import write_transaction

ROWS_A_STEP = 2000
# Pause between steps, so that a deal in another process can take SQLite's write lock. A waiting process retries every
# 25 ms at first and every 100 ms later, so a longer step needs a longer pause.
SHORTEST_PAUSE_SECONDS, LONGEST_PAUSE_SECONDS = 0.03, 0.12

logger = logging.getLogger(__name__)


@contextmanager
def chore_step() -> Iterator[None]:
    """Run one step of a chore in a transaction, and then pause, unless an outer transaction still holds the lock."""
    began = monotonic()
    with write_transaction():
        yield
    if not connection.in_atomic_block:
        sleep(min(max(monotonic() - began, SHORTEST_PAUSE_SECONDS), LONGEST_PAUSE_SECONDS))


def delete_some(rows: QuerySet[Any], most: int) -> int:
    """Delete up to `most` of the rows, and return how many went."""
    count: int = rows.model._base_manager.filter(pk__in=rows.values("pk")[:most]).delete()[0]
    return count


def delete_in_steps(rows: QuerySet[Any]) -> None:
    while rows.exists():
        with chore_step():
            delete_some(rows, ROWS_A_STEP)


class BackgroundChore:
    """A chore that the server runs on its own thread: at start-up, when woken, and by default once a minute.

    The process may stop at any moment, so `work` must find out from the database what is left to do.
    """

    def __init__(self, work: Callable[[], None], *, every_seconds: int = 60) -> None:
        self._work, self._woken, self._every_seconds = work, threading.Event(), every_seconds

    def start(self) -> None:
        threading.Thread(target=self._keep_working, name="chore", daemon=True).start()

    def wake(self) -> None:
        """Run the chore as soon as the current transaction commits."""
        transaction.on_commit(self._woken.set)

    def _keep_working(self) -> None:
        while True:
            self._woken.clear()
            try:
                self._work()
            except Exception:
                logger.exception("A chore failed, and will be tried again within %d seconds.", self._every_seconds)
            finally:
                connection.close()
            self._woken.wait(self._every_seconds)
