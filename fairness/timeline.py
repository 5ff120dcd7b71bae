"""Noticing that a PostgreSQL database has been wound back or copied.

Seeds that were revealed after the copy was made look sealed again in it, so a player could foresee deals. The
database's identity, called its timeline here, is therefore stored, and nothing is dealt while it differs.
"""

from typing import Any

from django.db import OperationalError, connection
from django.db.models import BooleanField, Expression

from fairness.models import Timeline

# This SQL gives the database's identity. Promoting a replica or recovering to an earlier time changes PostgreSQL's
# timeline number, with which the name of the current log file begins. Loading a dump changes the id of the cluster, the
# database or the table. A plain restart changes none of them.
_PRESENT = """concat_ws('/',
    (SELECT system_identifier FROM pg_control_system()),
    left(pg_walfile_name(pg_current_wal_lsn()), 8),
    (SELECT oid FROM pg_database WHERE datname = current_database()),
    'fairness_timeline'::regclass::oid
)"""


class _OnAnotherTimeline(Expression):
    """Whether the database's identity differs from the stored one.

    A deal selects it with its seeds, to save a query.
    """

    output_field = BooleanField()

    def as_sql(self, compiler: Any, connection: Any) -> tuple[str, list[Any]]:
        return "0", []

    def as_postgresql(self, compiler: Any, connection: Any) -> tuple[str, list[Any]]:
        return f"EXISTS (SELECT FROM fairness_timeline WHERE name <> {_PRESENT})", []


ON_ANOTHER_TIMELINE = _OnAnotherTimeline()


def check_timeline(on_another_timeline: bool) -> None:
    """Refuse to deal if the database has failed over.

    Seeds are retired when a new connection notices the failover, but a connection through a pooler can stay open across
    one. Closing it makes the next request connect afresh.
    """
    if on_another_timeline:
        connection.close()
        raise OperationalError("The database has failed over, and its seeds are yet to be retired.")


def present_timeline() -> str:
    with connection.cursor() as cursor:
        cursor.execute(f"SELECT {_PRESENT}")
        return str(cursor.fetchone()[0])


def note_timeline() -> None:
    """Store the database's present identity, so that deals go on. Call this only after retiring every seed."""
    if connection.vendor == "postgresql":
        Timeline.objects.update_or_create(pk=1, defaults={"name": present_timeline()})
    else:
        Timeline.objects.all().delete()
