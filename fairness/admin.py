from django.contrib import admin

from fairness.models import SeedPair
from ganbate.admin_base import ReadOnlyAdmin


@admin.register(SeedPair)
class SeedPairAdmin(ReadOnlyAdmin):
    list_display = ("__str__", "player", "client_seed", "nonce", "created_at", "retired_at")
    list_filter = (("retired_at", admin.EmptyFieldListFilter),)
    address_filters = ("retired_at__isempty", "player")
    list_select_related = ("player",)
    search_fields = ("player__username", "^server_seed_hash", "^next_server_seed_hash")
    search_help_text = "Part of a player’s name, or the start of a commitment."
