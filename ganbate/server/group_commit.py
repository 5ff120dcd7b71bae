"""Committing several players' deals or moves together. On SQLite a commit is a third of a deal's time."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from typing import Any, TypeVar

from django.db import Error, connection

from ganbate.db.health import check_connection
from ganbate.db.transactions import write_transaction

# A group holds the write lock for about two milliseconds a deal.
MAX_GROUP = 16

Reply = TypeVar("Reply")


class _SpoiledError(Exception):
    """A request failed, so the group's transaction must be rolled back."""


def _is_server_error(reply: Any) -> bool:
    """Judge an HTTP reply, which is the first message of an ASGI response and the body."""
    return bool(reply[0]["status"] >= 500)


def commit_together(
    requests: Sequence[Callable[[], Reply]], has_failed: Callable[[Reply], bool] = _is_server_error
) -> list[Reply]:
    """Run requests in one transaction, and return their replies once it has committed.

    A refusal undoes only its own request, which has a savepoint. After any failure the whole group is undone. A request
    that answered with an error keeps that answer, so that it is logged once. Each of the others runs again by itself.
    """
    failures: dict[int, Reply] = {}
    if len(requests) > 1:
        check_connection()
        with suppress(_SpoiledError, Error), write_transaction():
            replies = []
            for place, request in enumerate(requests):
                replies.append(reply := request())
                if has_failed(reply):
                    failures[place] = reply
                if failures or connection.needs_rollback:
                    raise _SpoiledError
            return replies
    return [failures.get(place) or request() for place, request in enumerate(requests)]
