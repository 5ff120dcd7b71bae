from django.contrib import admin
from django.db.models import Model
from django.http import HttpRequest

# Eighteen digits still fit a 64-bit key.
MAX_FILTER_LENGTH = 18


class ReadOnlyAdmin(admin.ModelAdmin[Model]):
    """Records change through the services alone, whoever is signed in."""

    ordering = ("-pk",)
    show_full_result_count = False

    # The admin would filter on any column that an address names, shown or not: a hash, letter by letter.
    address_filters: tuple[str, ...] = ()

    def lookup_allowed(self, lookup: str, value: str, request: HttpRequest | None = None) -> bool:
        return lookup in self.address_filters and len(value) <= MAX_FILTER_LENGTH

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def has_change_permission(self, request: HttpRequest, obj: Model | None = None) -> bool:
        return False

    def has_delete_permission(self, request: HttpRequest, obj: Model | None = None) -> bool:
        return False
