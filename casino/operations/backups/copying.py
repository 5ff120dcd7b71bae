"""Copying every row, with its primary key, from one database to another that has the same tables."""

from collections.abc import Callable, Iterator
from typing import Any

from django.apps import apps
from django.core.management.color import no_style
from django.db import OperationalError, connections, transaction

from fairness import vault
from ganbate.accounts.models import Wallet
from ganbate.management.terminal import progress_bar

TRIES_TO_LOCK = 10


def replace_rows(*, source: str, target: str) -> None:
    """Replace the target's rows with the source's. Call it in a transaction, whose commit checks foreign keys."""
    models, operations = _models(), connections[target].ops
    lock_tables(target)
    operations.execute_sql_flush(operations.sql_flush(no_style(), [model._meta.db_table for model in models]))
    if connections[target].vendor == "postgresql":
        vault.copy_seeds_from(source)
        models = [model for model in models if model not in vault.MODELS]
    total = sum(model._base_manager.using(source).count() for model in models)
    with progress_bar("Copying", total, " rows") as bar:
        for model in models:
            _copy_table(model, source, connections[target], bar.update)
    if connections[target].vendor == "postgresql":
        for model in models:
            if model._meta.auto_field:
                _raise_sequence(model, connections[target])


def _raise_sequence(model: Any, target: Any) -> None:
    """Move a table's key sequence past its rows. Never lower it, because a rollback would not undo `setval`."""
    table, key = model._meta.db_table, model._meta.pk.column
    with target.cursor() as cursor:
        cursor.execute(
            f'SELECT setval(name, GREATEST(pg_sequence_last_value(name), (SELECT max("{key}") FROM "{table}"))) '
            "FROM CAST(pg_get_serial_sequence(%s, %s) AS regclass) AS name",
            [table, key],
        )


def _copy_table(model: Any, source: str, target: Any, on_row: Callable[[], object]) -> None:
    """Copy one table's rows. `bulk_create` would be slower, and would overwrite `auto_now_add` times."""
    fields = model._meta.concrete_fields

    def rows() -> Iterator[list[Any]]:
        originals = model._base_manager.using(source).order_by("pk")
        for row in originals.values_list(*(field.attname for field in fields)).iterator():
            on_row()
            yield [field.get_db_prep_save(value, target) for field, value in zip(fields, row, strict=True)]

    columns = ", ".join(f'"{field.column}"' for field in fields)
    into = f'"{model._meta.db_table}" ({columns})'
    with target.cursor() as cursor:
        if target.vendor == "sqlite":
            cursor.executemany(f"INSERT INTO {into} VALUES ({', '.join(['%s'] * len(fields))})", rows())
        else:
            with target.wrap_database_errors, cursor.copy(f"COPY {into} FROM STDIN") as copy:
                for row in rows():
                    copy.write_row(row)


def lock_tables(alias: str) -> None:
    """Lock every table until the transaction ends. On SQLite, the transaction itself has done so."""
    connection = connections[alias]
    if connection.vendor != "postgresql":
        return
    # The wallets are locked first, in the same order as a deal takes its locks.
    tables = [f'"{model._meta.db_table}"' for model in sorted(_models(), key=lambda model: model is not Wallet)]
    for tries_left in reversed(range(TRIES_TO_LOCK)):
        try:
            with transaction.atomic(alias), connection.cursor() as cursor:
                cursor.execute(f"LOCK TABLE {', '.join(tables)} IN ACCESS EXCLUSIVE MODE")
            return
        except OperationalError as error:
            # If the site is running, PostgreSQL may abort this to end a deadlock (40P01). Then try again.
            if not tries_left or getattr(error.__cause__, "sqlstate", "") != "40P01":
                raise


def _models() -> list[Any]:
    return [model for model in apps.get_models(include_auto_created=True) if not model._meta.proxy]
