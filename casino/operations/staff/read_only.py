"""The admin's read-only pages for deals, seed pairs and ledger entries."""

from contextlib import suppress
from typing import Any

from django.contrib import admin
from django.db.models import Model, QuerySet
from django.http import HttpRequest
from django.template.loader import render_to_string
from django.urls import reverse
from django.utils.html import format_html, format_html_join

from casino.baccarat.cards import card_name
from casino.history import filters
from casino.models import Deal
from casino.operations.audit.deals import differences_from_round, fields_that_differ
from casino.operations.audit.rooms import problems_of_round
from casino.operations.staff.base import ReadOnlyAdmin
from casino.operations.staff.search import Found
from fairness import vault
from fairness.stream import commitment
from ganbate.accounts.models import LedgerEntry
from ganbate.money import format_coins, format_signed_coins
from ganbate.refusals import RefusalError


class DealAdmin(ReadOnlyAdmin):
    list_display = ("when", "player", "table", "where", "nonce", "winner", "stake", "net")
    search_help_text = (
        "A player’s name or email, a deal’s id or link, a room’s link, or a commitment’s first eight digits."
    )
    address_filters = (*ReadOnlyAdmin.address_filters, "round__room")

    def get_fields(self, request: HttpRequest, obj: Model | None = None) -> tuple[str, ...]:
        in_room = isinstance(obj, Deal) and obj.round_id
        origin = ("room", "round_number", "seat") if in_room else ("pair", "nonce")
        shoe = ("from_shoe", "unseen") if isinstance(obj, Deal) and obj.shoe else ()
        return ("public_id", "when", "player", "table", "hands", "spots", "rebate", "net", *origin, *shoe, "replay")

    def matching(self, rows: QuerySet[Any], found: Found) -> QuerySet[Any]:
        if found.deal:
            return rows.filter(pk=found.deal.pk)
        if found.round:
            return rows.filter(round=found.round)
        if found.room:
            return rows.filter(round__room=found.room)
        rows = super().matching(rows, found)
        return filters.of_seed_pair(rows, found.seed_pair) if found.seed_pair else rows

    def where(self, deal: Deal) -> str:
        return "In a room" if deal.round_id else "Alone"

    def room(self, deal: Deal) -> str:
        if not (room := deal.round.room if deal.round else None):
            return "Purged"
        return format_html('<a href="{}">{}</a>', reverse("admin:casino_room_change", args=[room.pk]), room)

    @admin.display(description="Round")
    def round_number(self, deal: Deal) -> int:
        return deal.nonce

    @admin.display(description="Shoe")
    def from_shoe(self, deal: Deal) -> str:
        burn = "" if deal.burn_card is None else f", burn card {card_name(deal.burn_card)}"
        return f"Shoe {deal.shoe_number}, hand {deal.shoe_hand}, {deal.cards_left} cards left{burn}"

    def stake(self, deal: Deal) -> str:
        return format_coins(deal.stake_cents)

    def net(self, deal: Deal) -> str:
        return format_signed_coins(deal.payout_cents - deal.stake_cents)

    def rebate(self, deal: Deal) -> str:
        return format_coins(deal.verdict.rebate_cents) if deal.rebated else "Not rebated"

    def hands(self, deal: Deal) -> str:
        return render_to_string("history/hands.html", {"hands": deal.hands})

    @admin.display(description="Wagers")
    def spots(self, deal: Deal) -> str:
        rows = ((spot.label, format_coins(stake), format_coins(paid)) for spot, stake, paid in deal.verdict.wagers)
        return format_html_join("", "<div>{}: staked {}, paid {}</div>", rows)

    def replay(self, deal: Deal) -> str:
        """Say whether a deal replays from its seeds. This may read a secret seed, but shows only yes or no."""
        with suppress(RefusalError):  # The stored wagers may be ones that no table takes.
            if _replays(deal):
                return "Replays from its seeds."
        return "DOES NOT REPLAY. Run ganbate audit."


def _replays(deal: Deal) -> bool:
    if deal.round:
        return not [*problems_of_round(deal.round), *differences_from_round(deal), *fields_that_differ(deal, None, "")]
    seed_pair = deal.seed_pair
    server_seed = seed_pair.revealed_seed or vault.read_seeds(deal.player).active
    differing = fields_that_differ(deal, server_seed, seed_pair.client_seed)
    return commitment(server_seed) == seed_pair.server_seed_hash and not differing


class SeedPairAdmin(ReadOnlyAdmin):
    list_display = ("__str__", "player", "client_seed", "nonce", "when", "retired_at")

    def matching(self, rows: QuerySet[Any], found: Found) -> QuerySet[Any]:
        return rows.filter(pk=found.seed_pair.pk) if found.seed_pair else super().matching(rows, found)


class LedgerEntryAdmin(ReadOnlyAdmin):
    list_display = ("when", "player", "kind", "amount", "balance", "reason")
    fields = (*list_display, "deal_id")
    search_help_text = "A player’s name or email."

    def amount(self, entry: LedgerEntry) -> str:
        return format_signed_coins(entry.amount_cents)

    def balance(self, entry: LedgerEntry) -> str:
        return format_coins(entry.balance_cents)
