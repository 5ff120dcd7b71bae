"""Tags and filters that show cards, prices and tables."""

from collections.abc import Mapping
from typing import Any

from django import template
from django.templatetags.static import static
from django.utils.html import format_html
from django.utils.safestring import SafeString
from django.utils.translation import get_language
from django.utils.translation import gettext as _

from casino.baccarat import cards
from casino.baccarat.odds import SpotOdds, table_odds
from casino.baccarat.spots import STAKE_BACK_HUNDREDTHS, Spot
from casino.baccarat.tableau import Hand
from casino.baccarat.tables import TABLES
from casino.pages.home_screen.worker import worker_url
from casino.table.prices import printed_price, to_one
from ganbate.money import CENTS_PER_COIN
from ganbate.web.template_tags import multiplier

# These spots pay more for a wider win, so their price is shown as “up to” the best one.
_GRADED_SPOTS = (Spot("player_bonus"), Spot("banker_bonus"))

register = template.Library()
register.filter("divided_by", lambda part, whole: part / whole)
register.filter("spot_odds", lambda table: table_odds(table).spots.values())
register.filter(printed_price)
register.filter(to_one)
register.simple_tag(lambda: TABLES.values(), name="all_tables")
register.simple_tag(lambda: worker_url(get_language()), name="service_worker_url")


@register.simple_tag
def card_face(card: int) -> SafeString:
    svg = '<svg class="card" viewBox="0 0 250 350" role="img" aria-label="{0}" data-card="{1}"><use href="{2}"/></svg>'
    return format_html(svg, cards.card_name(card), card, f"{static('img/cards.svg')}#card-{card}")


@register.simple_tag
def card_back() -> SafeString:
    picture = format_html('<image href="{}" width="250" height="350"/>', static("img/card-back.svg"))
    return format_html('<svg class="card card-back" viewBox="0 0 250 350" aria-hidden="true">{}</svg>', picture)


@register.simple_tag
def card_index(card: int) -> SafeString:
    """Draw a card's rank and suit alone, small enough for a line of text."""
    return format_html(
        '<svg class="card-index{0}" viewBox="0 0 100 140" role="img" aria-label="{1}" data-card="{2}">'
        '<use href="{3}#rank-{4}" x="16" y="6" width="68" height="68"/>'
        '<use href="{3}#suit-{5}" x="24" y="76" width="52" height="52"/></svg>',
        " red" if cards.is_red(card) else "",
        cards.card_name(card),
        card,
        static("img/cards.svg"),
        cards.rank_of(card),
        cards.suit_of(card),
    )


@register.filter
def card_at(hand: Hand | None, position: int) -> int | None:
    return hand.cards[position] if hand and position < len(hand.cards) else None


@register.filter
def price(odds: SpotOdds) -> str:
    if odds.spot in _GRADED_SPOTS:
        # Translators: The best price of a bonus spot, such as 31× or 30:1. It must fit a small box on a phone.
        return _("up to %(price)s") % {"price": multiplier(odds.best_hundredths).replace(".00", "")}
    return multiplier(odds.best_hundredths)


@register.filter
def price_to_one(odds: SpotOdds) -> str:
    """Return a spot's price without the stake, so that 12.00× is 11:1."""
    winnings = f"{(odds.best_hundredths - STAKE_BACK_HUNDREDTHS) / 100:g}:1"
    return _("up to %(price)s") % {"price": winnings} if odds.spot in _GRADED_SPOTS else winnings


@register.filter
def chip_label(cents: int) -> str:
    coins = cents // CENTS_PER_COIN
    return f"{coins // 1000}K" if coins >= 1000 else str(coins)


@register.filter
def at(mapping: Mapping[Any, Any] | None, key: Any) -> Any:
    return mapping.get(key) if mapping else None
