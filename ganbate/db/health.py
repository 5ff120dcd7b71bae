"""Replacing a long-lived thread's database connection when it has gone bad."""

import threading
import time

from django.db import close_old_connections, connection

# Django's check costs a round trip, so a busy thread makes it only this often. A database takes longer than this to
# restart, so a connection that a restart broke is still checked before its next use.
CHECK_SECONDS = 0.1

_thread = threading.local()


def check_connection(**_: object) -> None:
    """Have Django check this thread's connection, as it does around a request. Call it before each piece of work."""
    is_due = time.monotonic() >= getattr(_thread, "next_check", 0) or connection.errors_occurred
    # Django would close a connection that is in a transaction, as it is while a group of requests shares a commit.
    if is_due and not connection.in_atomic_block:
        close_old_connections()
        _thread.next_check = time.monotonic() + CHECK_SECONDS
