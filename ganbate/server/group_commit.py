"""Committing several players' deals together. On SQLite a commit is a third of a deal's time."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from typing import Any

from django.db import Error, close_old_connections, connection

from ganbate.db.transactions import write_transaction

# A group holds the write lock for about two milliseconds a deal.
MAX_GROUP = 16

# A reply is the first message of an ASGI response, and the body.
Reply = tuple[dict[str, Any], Any]


class _SpoiledError(Exception):
    """A request failed, so the group's transaction must be rolled back."""


def commit_together(requests: Sequence[Callable[[], Reply]]) -> list[Reply]:
    """Run requests in one transaction, and return their replies once it has committed.

    A refusal undoes only its own request, which has a savepoint. After any failure the whole group is undone. A request
    that answered with an error keeps that answer, so that it is logged once. Each of the others runs again by itself.
    """
    failures: dict[int, Reply] = {}
    if len(requests) > 1:
        close_old_connections()
        with suppress(_SpoiledError, Error), write_transaction():
            replies = []
            for place, request in enumerate(requests):
                replies.append(reply := request())
                if reply[0]["status"] >= 500:
                    failures[place] = reply
                if failures or connection.needs_rollback:
                    raise _SpoiledError
            return replies
    return [failures.get(place) or request() for place, request in enumerate(requests)]
