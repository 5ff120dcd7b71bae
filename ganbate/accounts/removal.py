"""Removing the rows of deleted players, in steps. `players.begin_deletion` has already hidden them from everyone."""

from collections.abc import Iterator
from typing import Any

from django.db.models import ForeignObjectRel, Model, QuerySet

from ganbate.accounts.models import Player, deleted_players
from ganbate.db import chores

PLAYERS_A_STEP = 20


def remove_deleted_players(**only: Any) -> None:
    """Remove every deleted player, or those who match a filter, with all their rows."""
    while deleted_players().filter(**only).exists():
        with chores.chore_step():
            remove_some_rows(**only)


background_removal = chores.BackgroundChore(remove_deleted_players)


def remove_some_rows(**only: Any) -> None:
    """Delete one batch of rows, in the caller's transaction.

    A player's own row is deleted last, because it is the only record that their removal is unfinished.
    """
    # The lock stops two workers from removing the same rows. The players are read again for each batch, because a
    # restore may have replaced the database since the last one.
    waiting = deleted_players().filter(**only).select_for_update(no_key=True).order_by("deleted_at", "pk")
    keys = list(waiting.values_list("pk", flat=True)[:PLAYERS_A_STEP])
    rows_left = chores.ROWS_A_STEP
    for rows in _rows_of(keys):
        rows_left -= chores.delete_some(rows, rows_left)
        if rows_left <= 0:
            return
    deleted_players().filter(pk__in=keys).delete()


def _rows_of(keys: list[int]) -> Iterator[QuerySet[Any]]:
    """Yield the players' rows in every table. Referring tables come first, so that no deletion cascades."""
    for reference in sorted(_references_to(Player), key=lambda each: _depth(each.field.model)):
        yield reference.field.model._base_manager.filter(**{f"{reference.field.name}__in": keys})


def _depth(model: type[Model]) -> int:
    """Return the length of the longest chain of references that ends at a table."""
    return max((_depth(each.field.model) + 1 for each in _references_to(model)), default=0)


def _references_to(model: type[Model]) -> list[ForeignObjectRel]:
    fields = model._meta.get_fields(include_hidden=True)
    return [field for field in fields if isinstance(field, ForeignObjectRel) and not field.many_to_many]
