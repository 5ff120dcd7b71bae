"""The base of the admin's lists. They are read-only, and never count or scan a whole table, which could be huge."""

from functools import cached_property
from typing import Any, ClassVar

from django.contrib import admin
from django.core.exceptions import PermissionDenied
from django.core.paginator import Paginator
from django.db.models import Model, QuerySet
from django.http import Http404, HttpRequest

from casino.operations.staff.groups import OPERATE
from casino.operations.staff.search import Found, look_up
from ganbate.accounts.context import signed_in_player
from ganbate.accounts.models import Player, without_deleted
from ganbate.web.time_tags import moment

MAX_COUNTED = 1000
# Eighteen digits still fit a 64-bit key.
_MAX_FILTER_LENGTH = 18


def operator_of(request: HttpRequest) -> Player:
    """Return the signed-in member of staff, or refuse one who may only read."""
    if not request.user.has_perm(OPERATE):
        raise PermissionDenied
    return signed_in_player(request)


class CappedPaginator(Paginator[Model]):
    @cached_property
    def count(self) -> int:
        rows: Any = self.object_list
        return int(rows.values("pk")[:MAX_COUNTED].count())


class ReadOnlyAdmin(admin.ModelAdmin[Model]):
    """An admin that lets nobody add, change or delete a row, because rows change only through the services."""

    change_list_template = "operations/staff/list.html"
    ordering = ("-pk",)
    sortable_by = ()
    paginator = CappedPaginator
    list_select_related: ClassVar[tuple[str, ...]] = ("player",)
    list_per_page = 50
    list_max_show_all = 0
    show_full_result_count = False
    show_facets = admin.ShowFacets.NEVER
    view_on_site = False
    search_fields = ("pk",)  # This only makes the box appear; `matching` does the search.
    search_help_text = "A player’s name or email, a deal’s id or link, or a commitment or its first eight digits."
    # The admin would filter on any column in the address, and so reveal a hash letter by letter. Allow only these.
    address_filters: tuple[str, ...] = ("id__lt", "player")

    def get_queryset(self, request: HttpRequest) -> QuerySet[Any]:
        return without_deleted(super().get_queryset(request))

    def row_or_404(self, request: HttpRequest, key: str) -> Any:
        if (row := self.get_object(request, key)) is None:
            raise Http404
        return row

    def when(self, record: Any) -> str:
        return moment(record.created_at)

    def matching(self, rows: QuerySet[Any], found: Found) -> QuerySet[Any]:
        return rows.filter(player__in=[found.player.pk, *found.emailed] if found.player else found.emailed)

    def get_search_results(
        self, request: HttpRequest, queryset: QuerySet[Any], search_term: str
    ) -> tuple[QuerySet[Any], bool]:
        return self.matching(queryset, look_up(search_term)) if search_term.strip() else queryset, False

    def lookup_allowed(self, lookup: str, value: str, request: HttpRequest | None = None) -> bool:
        return lookup in self.address_filters and len(value) <= _MAX_FILTER_LENGTH

    def has_change_permission(self, request: HttpRequest, obj: Model | None = None) -> bool:
        return False

    has_add_permission = has_delete_permission = has_change_permission
