from django.contrib import admin
from django.utils.html import format_html_join

from casino.baccarat.cards import card_name
from casino.baccarat.tableau import Hand
from casino.models import Deal
from ganbate.admin_base import ReadOnlyAdmin
from ganbate.money import format_coins, format_signed_coins


@admin.register(Deal)
class DealAdmin(ReadOnlyAdmin):
    list_display = ("created_at", "player", "table", "nonce", "winner", "stake", "net")
    list_filter = ("table", "result")
    address_filters = ("table__exact", "result__exact", "player")
    list_select_related = ("player",)
    search_fields = ("player__username", "=public_id", "^pair__server_seed_hash")
    search_help_text = "Part of a player’s name, a deal’s id, or the start of a commitment."
    fields = ("public_id", "pair", *list_display, "player_hand", "banker_hand", "spots", "rebated")
    view_on_site = False

    def stake(self, deal: Deal) -> str:
        return format_coins(deal.stake_cents)

    def net(self, deal: Deal) -> str:
        return format_signed_coins(deal.payout_cents - deal.stake_cents)

    def player_hand(self, deal: Deal) -> str:
        return _describe(deal.hands.player)

    def banker_hand(self, deal: Deal) -> str:
        return _describe(deal.hands.banker)

    def spots(self, deal: Deal) -> str:
        rows = ((spot.label, format_coins(stake), format_coins(paid)) for spot, stake, paid in deal.verdict.wagers)
        return format_html_join("", "<div>{}: staked {}, paid {}</div>", rows)


def _describe(hand: Hand) -> str:
    return f"{', '.join(map(card_name, hand.cards))}: {hand.points}"
