"""Statements whose SQL is built only once.

The ORM builds the SQL again on every call, which would take over half of a deal's time. Here a read is compiled from a
queryset, and a write from the model's fields. Only a deal and the table's page may use this module.
"""

import re
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from contextvars import ContextVar
from datetime import UTC, datetime
from functools import cache, cached_property
from typing import Any, Generic, NamedTuple, TypeVar

from django.db import DEFAULT_DB_ALIAS, connections, models
from django.db.backends.base.base import BaseDatabaseWrapper
from django.db.models.base import ModelState
from django.db.models.query import ModelIterable
from pydantic_core import from_json

Row = TypeVar("Row")
Instance = TypeVar("Instance", bound=models.Model)

# Every supported version of SQLite accepts this many parameters in one statement.
_MAX_PARAMETERS = 999
_STORED_AS_THEY_ARE = (models.IntegerField, models.FloatField, models.BooleanField)


class _Write(NamedTuple):
    sql: str
    parameters: list[Any]
    new_rows: Sequence[models.Model] = ()

    def assign_keys(self, returned: list[Any]) -> None:
        for row, (key,) in zip(self.new_rows, returned, strict=False):
            _stored(row).pk = key


_held_writes: ContextVar[list[_Write] | None] = ContextVar("held_writes", default=None)
# This maps each read that was made ahead to its parameters and its rows.
_read_ahead: ContextVar[dict[object, tuple[list[Any], list[Any]]] | None] = ContextVar("read_ahead", default=None)


class Slot(models.Expression):
    """A placeholder in a `Prepared` queryset, which the keyword argument of the same name fills in."""

    def __init__(self, name: str, output_field: "models.Field[Any, Any] | None" = None) -> None:
        super().__init__(output_field=output_field or models.Field())
        self.name = name

    def as_sql(self, compiler: Any, connection: Any) -> tuple[str, list[Any]]:
        return "%s", [self]


def _lacks_a_field(node: object) -> bool:
    return isinstance(node, Slot) and type(node.output_field) is models.Field


class Prepared(Generic[Row]):
    """A queryset that is compiled once and run with different values in its slots. It may be a `values_list`."""

    def __init__(self, queryset: "models.QuerySet[Any, Row]") -> None:
        self._queryset = queryset
        self._names = [field.attname for field in queryset.model._meta.concrete_fields]

    @cached_property
    def _compiled(self) -> tuple[str, Sequence[Any], list[Any]]:
        compiler: Any = self._queryset.query.chain().get_compiler(DEFAULT_DB_ALIAS)
        for lookup in compiler.query.where.leaves():
            for slot in filter(_lacks_a_field, lookup.flatten()):
                slot.output_field = lookup.lhs.output_field
        sql, parameters = compiler.as_sql()
        if any(map(_lacks_a_field, parameters)):
            raise TypeError("A Slot that is not in one of the queryset's own filters needs an output_field.")
        by_column = compiler.get_converters([column[0] for column in compiler.select])
        converters = [
            (place, _FASTER_CONVERTERS.get(type(column.output_field), convert), column)
            for place, (each, column) in by_column.items()
            for convert in each
        ]
        return sql, parameters, converters

    def statement(self, connection: BaseDatabaseWrapper, values: dict[str, object]) -> tuple[str, list[Any]]:
        sql, parameters, _ = self._compiled
        return sql, [
            each.output_field.get_db_prep_value(values[each.name], connection) if isinstance(each, Slot) else each
            for each in parameters
        ]

    def all(self, **values: object) -> list[Row]:
        connection = connections[DEFAULT_DB_ALIAS]
        sql, parameters = self.statement(connection, values)
        ahead = (_read_ahead.get() or {}).pop(self, None)
        rows = ahead[1] if ahead and ahead[0] == parameters else _execute(connection, sql, parameters)
        if converters := self._compiled[2]:
            rows = [list(row) for row in rows]
            for row in rows:
                for place, convert, column in converters:
                    if row[place] is not None:
                        row[place] = convert(row[place], column, connection)
        if self._queryset._iterable_class is ModelIterable:
            return [_stored(_bare(self._queryset.model, zip(self._names, row, strict=True))) for row in rows]
        return rows

    def first(self, **values: object) -> Row | None:
        return next(iter(self.all(**values)), None)

    def get(self, **values: object) -> Row:
        if rows := self.all(**values):
            return rows[0]
        raise self._queryset.model.DoesNotExist


def _read_json(text: str, *_: object) -> Any:
    return from_json(text)


def _read_time(stored: datetime | str, *_: object) -> datetime:
    """Only SQLite's times need converting. They are in UTC, and are still text if they come from an expression."""
    return (datetime.fromisoformat(stored) if isinstance(stored, str) else stored).replace(tzinfo=UTC)


# These do what Django's own converters do, several times as fast.
_FASTER_CONVERTERS: dict[type, Any] = {models.JSONField: _read_json, models.DateTimeField: _read_time}


def new_row(model: type[Instance], **values: object) -> Instance:
    """Make a row as `model(**values)` does, but faster. A foreign key is given by its column, such as `player_id`."""
    fields = model._meta.concrete_fields
    row = {f.attname: values.pop(f.attname) if f.attname in values else f.get_default() for f in fields}
    if values:
        raise TypeError(f"{model.__name__} has no column {min(values)}.")
    return _bare(model, row.items())


def unsaved_copy(row: Instance) -> Instance:
    return _bare(type(row), (vars(row) | {"id": None}).items())


def _bare(model: type[Instance], values: Iterable[tuple[str, object]]) -> Instance:
    """Make a model instance without running its `__init__`, which is slow. No signal is sent."""
    row = model.__new__(model)
    vars(row).update(values, _state=ModelState())
    return row


def _stored(row: Instance) -> Instance:
    row._state.adding, row._state.db = False, DEFAULT_DB_ALIAS
    return row


def insert(rows: Sequence[models.Model]) -> None:
    """Insert new rows of one model, as `bulk_create` does. The database assigns their keys."""
    if not rows:
        return
    connection, model = connections[DEFAULT_DB_ALIAS], type(rows[0])
    names = _names_but_the_key(model)
    size = _MAX_PARAMETERS // len(names)
    for start in range(0, len(rows), size):
        some = rows[start : start + size]
        _write(connection, _Write(_insert_sql(model, len(some)), _parameters(some, names, connection), some))


def update(row: models.Model, *names: str) -> None:
    """Write a row as `save(update_fields=names)` does. With no names, every field is written."""
    connection, model = connections[DEFAULT_DB_ALIAS], type(row)
    names = names or _names_but_the_key(model)
    _write(connection, _Write(_update_sql(model, names), [*_parameters([row], names, connection), row.pk]))


def save(rows: Sequence[models.Model]) -> None:
    """Update the rows that have a key, and insert the rest."""
    for row in rows:
        if row.pk:
            update(row)
    insert([row for row in rows if not row.pk])


@contextmanager
def read_ahead(reads: "Sequence[Prepared[Any]]", **values: object) -> Iterator[None]:
    """On PostgreSQL, make these reads in one round trip, with their slots filled from `values`.

    In the block, the first call of each gets those rows, if it gives the same values. So hold the lock on what they
    read, and change it only after that call.
    """
    connection = connections[DEFAULT_DB_ALIAS]
    answers: dict[object, tuple[list[Any], list[Any]]] = {}
    if connection.vendor == "postgresql":
        statements = [read.statement(connection, values) for read in reads]
        for read, (_, parameters), rows in zip(reads, statements, _send_together(connection, statements), strict=True):
            answers[read] = parameters, rows
    token = _read_ahead.set(answers)
    try:
        yield
    finally:
        _read_ahead.reset(token)


@contextmanager
def one_round_trip() -> Iterator[None]:
    """On PostgreSQL, hold back the block's writes and send them together when the outermost such block ends.

    Until then, those writes cannot be read back, and new rows have no primary keys.
    """
    connection = connections[DEFAULT_DB_ALIAS]
    if connection.vendor != "postgresql" or _held_writes.get() is not None:
        yield
        return
    writes: list[_Write] = []
    token = _held_writes.set(writes)
    try:
        yield
    finally:
        _held_writes.reset(token)
    if writes:
        returned = _send_together(connection, [(write.sql, write.parameters) for write in writes])
        for write, keys in zip(writes, returned, strict=True):
            write.assign_keys(keys)


def _send_together(connection: Any, statements: Sequence[tuple[str, list[Any]]]) -> list[list[Any]]:
    """Send statements to PostgreSQL as one, and return the rows of each."""
    with connection.cursor() as cursor:
        # This is how psycopg quotes values itself, but it would first parse the text for placeholders, which is slow.
        quote = connection.Database.adapt.Transformer(connection.connection).as_literal
        values = tuple(b"NULL" if each is None else quote(each) for _, some in statements for each in some)
        cursor.execute(("; ".join([sql for sql, _ in statements]).encode() % values).decode())
        answers = []
        for _ in statements:
            answers.append([] if cursor.rownumber is None else cursor.fetchall())
            cursor.nextset()
        return answers


def _write(connection: BaseDatabaseWrapper, write: _Write) -> None:
    if (held := _held_writes.get()) is None:
        write.assign_keys(_execute(connection, write.sql, write.parameters))
    else:
        held.append(write)


def _execute(connection: BaseDatabaseWrapper, sql: str, parameters: list[Any]) -> list[Any]:
    is_watched = connection.force_debug_cursor or connection.execute_wrappers
    with connection.wrap_database_errors:
        # Django's cursor takes longer than SQLite's query itself, so bypass it unless queries are being recorded.
        if connection.vendor == "sqlite" and connection.connection and not is_watched:
            connection.validate_no_broken_transaction()
            return list(connection.connection.execute(_with_question_marks(sql), parameters))
        with connection.cursor() as cursor:
            cursor.execute(sql, parameters)
            return list(cursor.fetchall()) if cursor.description else []


@cache
def _with_question_marks(sql: str) -> str:
    return re.sub("%[s%]", lambda found: "?" if found[0] == "%s" else "%", sql)


def _parameters(rows: Sequence[models.Model], names: tuple[str, ...], connection: BaseDatabaseWrapper) -> list[Any]:
    values = [stored[name] for stored in map(vars, rows) for name in names]
    for place, field in _fields_to_adapt(type(rows[0]), names):
        column = values[place :: len(names)]
        if isinstance(field, models.CharField) and not field.null:
            values[place :: len(names)] = map(str, column)
        elif all(value is column[0] for value in column):
            values[place :: len(names)] = [field.get_db_prep_save(column[0], connection)] * len(column)
        else:
            values[place :: len(names)] = [field.get_db_prep_save(value, connection) for value in column]
    return values


@cache
def _names_but_the_key(model: type[models.Model]) -> tuple[str, ...]:
    return tuple(field.attname for field in model._meta.concrete_fields if not field.primary_key)


@cache
def _fields_to_adapt(model: Any, names: tuple[str, ...]) -> list[tuple[int, Any]]:
    fields = enumerate(map(model._meta.get_field, names))
    return [each for each in fields if not isinstance(getattr(each[1], "target_field", each[1]), _STORED_AS_THEY_ARE)]


def _columns(model: Any, names: Sequence[str]) -> list[str]:
    return [f'"{model._meta.get_field(name).column}"' for name in names]


@cache
def _insert_sql(model: Any, count: int) -> str:
    columns = _columns(model, _names_but_the_key(model))
    rows = ", ".join([f"({', '.join(['%s'] * len(columns))})"] * count)
    sql = f'INSERT INTO "{model._meta.db_table}" ({", ".join(columns)}) VALUES {rows}'
    returns_keys = connections[DEFAULT_DB_ALIAS].features.can_return_rows_from_bulk_insert
    return f'{sql} RETURNING "{model._meta.pk.column}"' if returns_keys else sql


@cache
def _update_sql(model: Any, names: tuple[str, ...]) -> str:
    changes = ", ".join(f"{column} = %s" for column in _columns(model, names))
    return f'UPDATE "{model._meta.db_table}" SET {changes} WHERE "{model._meta.pk.column}" = %s'
