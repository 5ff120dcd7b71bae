"""Noticing that a PostgreSQL database has been wound back or copied, after which its seeds may be known."""

from typing import Any

from django.db import OperationalError, connection
from django.db.models import BooleanField, Expression

from fairness.models import Timeline

# A promotion or a recovery to an earlier time starts a new timeline, which the name of the present log file gives at
# once. Loading a dump makes another cluster, database or table. A restart changes none of them.
_PRESENT = """concat_ws('/',
    (SELECT system_identifier FROM pg_control_system()),
    left(pg_walfile_name(pg_current_wal_lsn()), 8),
    (SELECT oid FROM pg_database WHERE datname = current_database()),
    'fairness_timeline'::regclass::oid
)"""


class _OnAnotherTimeline(Expression):
    """Whether the database has left its noted timeline. It is a column, so that a deal asks in no extra statement."""

    output_field = BooleanField()

    def as_sql(self, compiler: Any, connection: Any) -> tuple[str, list[Any]]:
        return "0", []

    def as_postgresql(self, compiler: Any, connection: Any) -> tuple[str, list[Any]]:
        return f"EXISTS (SELECT FROM fairness_timeline WHERE name <> {_PRESENT})", []


ON_ANOTHER_TIMELINE = _OnAnotherTimeline()


def check_timeline(on_another_timeline: bool) -> None:
    """Stop a deal on a connection that has outlived a failover, as one to a pooler can. The next retires the seeds."""
    if on_another_timeline:
        connection.close()
        raise OperationalError("The database has failed over, and its seeds are yet to be retired.")


def present_timeline() -> str:
    with connection.cursor() as cursor:
        cursor.execute(f"SELECT {_PRESENT}")
        return str(cursor.fetchone()[0])


def note_timeline() -> None:
    """Note that the seeds are safe on the present timeline. Call it only when every one of them has been retired."""
    if connection.vendor == "postgresql":
        Timeline.objects.update_or_create(pk=1, defaults={"name": present_timeline()})
    else:
        Timeline.objects.all().delete()
