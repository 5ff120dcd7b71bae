"""The threads on which sockets make their blocking calls."""

from collections.abc import Callable, Hashable
from functools import partial
from typing import Any, TypeVar

from django.db import DatabaseError, connection
from django.utils import translation

from ganbate.db.health import check_connection
from ganbate.server.group_commit import MAX_GROUP, commit_together
from ganbate.web.lanes import GroupLane, Lane
from ganbate.web.local_time import reader_zone

Answer = TypeVar("Answer")
# Channels runs all blocking calls on one thread, where one auto-bet run would hold up every socket. So we use our own.
_lane = Lane("sockets", 2)
_commit_together = partial(commit_together, has_failed=lambda outcome: isinstance(outcome, Exception))
_group_lane = GroupLane("sockets-grouped", _commit_together, MAX_GROUP) if connection.vendor == "sqlite" else _lane


async def in_thread(whose: Hashable, call: Callable[..., Answer], *arguments: Any) -> Answer:
    """Make a blocking call on a thread, in the language and time zone of the calling task."""
    return await _lane.run(whose, _job(partial(call, *arguments)))


async def in_group_commit(whose: Hashable, call: Callable[..., Answer], *arguments: Any) -> Answer:
    """Make a call as `in_thread` does, but on SQLite let it share a commit with other players' waiting calls.

    If one of them fails, the others run again. So the call must change nothing outside the database before the commit.
    """
    outcome = await _group_lane.run(whose, partial(_outcome_of, _job(partial(call, *arguments))))
    if isinstance(outcome, Exception):
        raise outcome
    return outcome


def _job(call: Callable[[], Answer]) -> Callable[[], Answer]:
    language, zone = translation.get_language(), reader_zone.get()

    def run() -> Answer:
        check_connection()
        translation.activate(language)
        reader_zone.set(zone)
        try:
            return call()
        except DatabaseError:
            connection.close()  # The connection may be alive but unable to write, as after a failover.
            raise

    return run


def _outcome_of(job: Callable[[], Answer]) -> Answer | Exception:
    """Return a job's error in place of raising it, so that it reaches no other socket of the group."""
    try:
        return job()
    except Exception as error:
        return error
