"""Checking PostgreSQL's key sequences. Copying rows by hand can leave one behind its table, and inserts then fail."""

from django.apps import apps
from django.db import connection

from casino.operations.audit.deals import Report


def check_sequences(report: Report) -> None:
    if connection.vendor != "postgresql":
        return
    for model in apps.get_models(include_auto_created=True):
        if model._meta.auto_field and not model._meta.proxy:
            _check_sequence(model._meta.db_table, str(model._meta.pk.column), report)


def _check_sequence(table: str, key: str, report: Report) -> None:
    with connection.cursor() as cursor:
        cursor.execute(f'SELECT pg_get_serial_sequence(%s, %s), max("{key}") FROM "{table}"', [table, key])
        sequence, highest = cursor.fetchone()
        if not sequence:
            report(table, f"{key} has no sequence")
            return
        # The sequence is read after the rows, so an insert in between can only put it further ahead.
        cursor.execute(f"SELECT last_value + is_called::int FROM {sequence}")
        (upcoming,) = cursor.fetchone()
    if highest is not None and upcoming <= highest:
        repair = f"SELECT setval('{sequence}', max({key})) FROM {table}"
        report(table, f"the next {key} is {upcoming}, but its rows reach {highest}; to mend it, run {repair}")
