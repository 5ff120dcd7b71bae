"""Keyset paging, newest first: the last page costs what the first does."""

import re
from dataclasses import dataclass
from typing import Generic, TypeVar

from django.db.models import Model, QuerySet
from django.http import HttpRequest

from ganbate.refusals import RefusalError, excerpt

Row = TypeVar("Row", bound=Model)


@dataclass(frozen=True)
class Page(Generic[Row]):
    rows: list[Row]
    # Pass as `before` for older rows, and as `after` for newer ones; None where there are none.
    older_cursor: str | None
    newer_cursor: str | None


def page_of(rows: QuerySet[Row], *, size: int, before: str = "", after: str = "") -> Page[Row]:
    if after:
        found = list(rows.filter(pk__gt=_read_cursor(after)).order_by("pk")[: size + 1])
        if len(found) > size:
            shown = found[:size][::-1]
            return Page(shown, str(shown[-1].pk), str(shown[0].pk))
        before = ""  # What is left fits on the first page.
    if before:
        rows = rows.filter(pk__lt=_read_cursor(before))
    found = list(rows.order_by("-pk")[: size + 1])
    shown = found[:size]
    newer_cursor = str(shown[0].pk if shown else _read_cursor(before) - 1) if before else None
    return Page(shown, str(shown[-1].pk) if len(found) > size else None, newer_cursor)


def requested_page(request: HttpRequest, rows: QuerySet[Row], *, size: int) -> Page[Row]:
    return page_of(rows, size=size, before=request.GET.get("before", ""), after=request.GET.get("after", ""))


def _read_cursor(cursor: str) -> int:
    if not re.fullmatch("[0-9]{1,18}", cursor):
        raise RefusalError("invalid_cursor", f"{excerpt(cursor)} is not a cursor that this site gave out.")
    return int(cursor)
