"""Retiring every seed when a server finds that PostgreSQL has failed over, or has been recovered to an earlier time."""

import logging
from typing import Any

from django.db import DEFAULT_DB_ALIAS, connections, transaction

from casino.rooms.rounds import retire_room_seeds
from fairness.models import Timeline
from fairness.seed_pairs import retire_every_seed
from fairness.timeline import note_timeline, present_timeline
from ganbate.text import counted

logger = logging.getLogger(__name__)


def retire_seeds_if_wound_back(connection: Any, **_: object) -> None:
    """Check each new connection for a change of PostgreSQL's timeline. If none is stored yet, store the present one."""
    if connection.vendor != "postgresql" or connection is not connections[DEFAULT_DB_ALIAS]:
        return
    present = present_timeline()
    if Timeline.objects.get_or_create(pk=1, defaults={"name": present})[0].name == present:
        return
    with transaction.atomic():
        # Several connections may notice at once. The lock lets one retire the seeds while the others wait.
        if Timeline.objects.select_for_update().get().name == present:
            return
        rooms, players = retire_room_seeds(), retire_every_seed()
        note_timeline()
    logger.warning(
        "The database has failed over, or was recovered or copied, so its seeds may be known. "
        "Retired the seeds of %s and %s.",
        counted(players, "player"),
        counted(rooms, "room"),
    )
