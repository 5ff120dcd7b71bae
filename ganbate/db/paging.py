"""Paging by primary key, newest first. Unlike paging by offset, it is as fast on the last page as on the first."""

import re
from dataclasses import dataclass
from typing import Generic, TypeVar

from django.db.models import Model, Q, QuerySet
from django.http import HttpRequest
from django.utils.translation import gettext as _

from ganbate.refusals import RefusalError, excerpt

Row = TypeVar("Row", bound=Model)

# A filter with no index could scan a whole history. Each page searches only this many rows, so it may be short.
MAX_ROWS_SEARCHED = 20_000


@dataclass(frozen=True)
class Page(Generic[Row]):
    rows: list[Row]
    # Pass these as `before` and as `after` to get the neighbouring pages. Each is None if there is no such page.
    older_cursor: str | None
    newer_cursor: str | None


def page_of(
    rows: QuerySet[Row], *, size: int, before: str = "", after: str = "", matching: Q | None = None
) -> Page[Row]:
    if after:
        start = read_cursor(after)
        shown, end = _take(rows.filter(pk__gt=start).order_by("pk"), size, matching)
        if end:
            return Page(shown[::-1], str(start + 1), str(end))
        before = ""  # What is left fits on the first page.
    if before:
        rows = rows.filter(pk__lt=read_cursor(before))
    shown, end = _take(rows.order_by("-pk"), size, matching)
    return Page(shown, str(end) if end else None, str(max(int(before) - 1, 0)) if before else None)


def requested_page(request: HttpRequest, rows: QuerySet[Row], *, size: int, matching: Q | None = None) -> Page[Row]:
    before, after = request.GET.get("before", ""), request.GET.get("after", "")
    return page_of(rows, size=size, before=before, after=after, matching=matching)


def _take(ordered: QuerySet[Row], size: int, matching: Q | None) -> tuple[list[Row], int | None]:
    """Return a page's rows, and the primary key from which to go on, or None if no rows are left."""
    last_searched = None
    if matching:
        edge = list(ordered.values_list("pk", flat=True)[MAX_ROWS_SEARCHED - 1 : MAX_ROWS_SEARCHED + 1])
        if len(edge) == 2:
            last_searched = edge[0]
            ordered = ordered.filter(pk__gte=edge[0]) if edge[0] > edge[1] else ordered.filter(pk__lte=edge[0])
        ordered = ordered.filter(matching)
    found = list(ordered[: size + 1])
    return found[:size], found[size - 1].pk if len(found) > size else last_searched


def read_cursor(cursor: str) -> int:
    if not re.fullmatch("[0-9]{1,18}", cursor):
        # Translators: A cursor is the part of an address that says which page of a list to show.
        detail = _("%(typed)s is not a cursor that this site gave out.") % {"typed": excerpt(cursor)}
        raise RefusalError("invalid_cursor", detail)
    return int(cursor)
