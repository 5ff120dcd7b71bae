"""The threads on which sockets make their blocking calls."""

from collections.abc import Callable, Hashable
from typing import Any, TypeVar

from django.db import DatabaseError, close_old_connections, connection
from django.utils import translation

from ganbate.web.lanes import Lane
from ganbate.web.local_time import reader_zone

Answer = TypeVar("Answer")
# Channels runs all blocking calls on one thread, where one auto-bet run would hold up every socket. So we use our own.
_lane = Lane("sockets", 2)


async def in_thread(whose: Hashable, call: Callable[..., Answer], *arguments: Any) -> Answer:
    """Make a blocking call on a thread, in the language and time zone of the calling task."""
    language, zone = translation.get_language(), reader_zone.get()

    def run() -> Answer:
        close_old_connections()
        translation.activate(language)
        reader_zone.set(zone)
        try:
            return call(*arguments)
        except DatabaseError:
            connection.close()  # The connection may be alive but unable to write, as after a failover.
            raise

    return await _lane.run(whose, run)
