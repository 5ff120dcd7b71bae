"""Writing a live server seed so that a failure quotes it neither in this server's log nor in PostgreSQL's.

By default PostgreSQL logs a failed statement, into which Django has put the values, and any row that broke a
constraint. Only its superuser can turn that off.
"""

import json
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, nullcontext
from typing import Any

from django.db import DatabaseError, connection, transaction

# A constraint's error quotes the row in its detail. This block raises the error again with only its code and message.
_WITHOUT_THE_ROW = """BEGIN {}; EXCEPTION WHEN integrity_constraint_violation THEN
RAISE EXCEPTION USING ERRCODE = SQLSTATE, MESSAGE = SQLERRM; END"""


@contextmanager
def hiding_seeds(*seeds: str) -> Iterator[None]:
    """Keep these seeds out of the errors and logs of the block's statements.

    On PostgreSQL each statement runs inside a `DO` block, so it cannot return rows or a row count.
    """
    try:
        with _kept_out_of_statements(seeds) if connection.vendor == "postgresql" else nullcontext():
            yield
    except DatabaseError as error:
        state = getattr(error.__cause__, "sqlstate", None) or getattr(error.__cause__, "sqlite_errorname", "")
        raise type(error)(f"Writing a server seed failed ({state}). Its message is withheld.") from None


@contextmanager
def _kept_out_of_statements(seeds: Sequence[str]) -> Iterator[None]:
    """Keep the seeds out of the text of statements, which PostgreSQL may log.

    They are first stored in a setting of the transaction, through a bound parameter, which is not logged. Each
    statement is then rewritten to read them from that setting.
    """
    import psycopg  # A site on SQLite need not load it.

    def placeholder(value: object) -> str:
        return f"(current_setting('ganbate.seeds')::json ->> {seeds.index(value)})" if value in seeds else "%s"

    def rewrite(execute: Callable[..., Any], sql: str, values: Any, many: bool, context: Any) -> Any:
        others = [value for value in values if value not in seeds]
        statement = database.ops.compose_sql(sql % tuple(map(placeholder, values)), others)
        return execute("DO %s", [_WITHOUT_THE_ROW.format(statement)], many, context)

    database: Any = connection
    with transaction.atomic(savepoint=False), connection.execute_wrapper(rewrite):
        with connection.wrap_database_errors, psycopg.Cursor(connection.connection) as binding:
            binding.execute("SELECT set_config('ganbate.seeds', %s, true)", [json.dumps(seeds)])
        yield
