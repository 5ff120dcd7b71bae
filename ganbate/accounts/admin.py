import django.contrib.auth.admin  # noqa: F401  Registers Group, which is taken out again below.
from django.contrib import admin
from django.contrib.auth.models import Group
from django.urls import reverse
from django.utils.html import format_html_join

from ganbate.accounts.models import LedgerEntry, Player
from ganbate.admin_base import ReadOnlyAdmin
from ganbate.money import format_coins, format_signed_coins

admin.site.unregister(Group)


@admin.register(Player)
class PlayerAdmin(ReadOnlyAdmin):
    list_display = ("username", "is_guest", "is_staff", "balance", "date_joined")
    list_filter = ("is_guest", "is_staff")
    address_filters = ("is_guest__exact", "is_staff__exact")
    list_select_related = ("wallet",)
    search_fields = ("username",)
    search_help_text = "Part of a name."
    fields = ("username", "balance", "records", "is_guest", "is_staff", "date_joined", "last_login")

    @admin.display(ordering="wallet__balance_cents")
    def balance(self, player: Player) -> str:
        return format_coins(player.wallet.balance_cents) if hasattr(player, "wallet") else "–"

    def records(self, player: Player) -> str:
        lists = {"Deals": "casino_deal", "Seed pairs": "fairness_seedpair", "Ledger": "accounts_ledgerentry"}
        links = ((reverse(f"admin:{model}_changelist"), player.pk, name) for name, model in lists.items())
        return format_html_join(" · ", '<a href="{}?player={}">{}</a>', links)


@admin.register(LedgerEntry)
class LedgerEntryAdmin(ReadOnlyAdmin):
    list_display = fields = ("created_at", "player", "kind", "amount", "balance", "deal_id")
    list_filter = ("kind",)
    address_filters = ("kind__exact", "player")
    list_select_related = ("player",)
    search_fields = ("player__username", "=deal_id")
    search_help_text = "Part of a player’s name, or a deal’s id."

    def amount(self, entry: LedgerEntry) -> str:
        return format_signed_coins(entry.amount_cents)

    def balance(self, entry: LedgerEntry) -> str:
        return format_coins(entry.balance_cents)
