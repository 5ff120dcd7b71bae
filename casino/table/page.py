"""Rendering the table's page, and the fragments that bring an open page up to date."""

import secrets
from typing import Any

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.utils.translation import gettext as _

from casino.baccarat import rebate
from casino.baccarat.table import Table
from casino.baccarat.tables import DEFAULT_TABLE
from casino.baccarat.wagers import MAX_STAKE_CENTS, MIN_FELT_CENTS
from casino.forms import MOST_FREE_HANDS
from casino.models import Deal, seed_pair_deals
from casino.settlement.checks import is_closed, table_closed, why_barred
from casino.settlement.player_state import player_state_of
from casino.settlement.shoes import next_shoe
from casino.strategies.base_bets import stakes_to_repeat
from casino.strategies.runs import BATCH_DEALS, last_finished_run
from casino.table import beads, felt, visits
from casino.table.luck_chart import luck_chart
from ganbate.accounts.browser_break import check_browser_is_not_on_break
from ganbate.accounts.context import wallet_of
from ganbate.i18n.words import cache_by_language
from ganbate.refusals import ForbiddenError, RefusalError


def render_page(request: HttpRequest, table: Table, refusal: RefusalError | None = None) -> HttpResponse:
    wallet = wallet_of(request)
    player = wallet.player if wallet else None
    barred = why_visitor_is_barred(request, table)
    last_deal = beads.last_deal_at(player, table) if player and not barred else None
    last_stakes = _last_stakes(last_deal) if last_deal else {}
    shoe = next_shoe(player, table)
    context: dict[str, Any] = {
        **felt.printing(table),
        "is_default_table": table is DEFAULT_TABLE,
        "rebate": rebate,
        "free_hand_choices": _free_hand_choices,
        "player_state": player_state_of(player) if player else None,
        "luck": luck_chart(player) if player else None,
        "visit": visits.visit_of(wallet) if wallet else None,
        "has_run_report": bool(player and last_finished_run(player)),
        "request_key": secrets.token_hex(16),
        "refusal": refusal,
        "barred": barred,
        "last_stakes": last_stakes,
        "script_data": {
            "table": table.slug,
            "shoe": shoe and shoe._asdict(),
            "owner": str(player.public_id) if player else "",
            **(beads.recent_beads(player, table) if player else {"beads": [], "cursor": 0, "whole": False}),
            "urls": {
                "bets": reverse("bets"),
                "socket": f"{settings.SOCKET_PATH}?table={table.slug}",
            },
            "maxBeads": beads.MAX_BEADS,
            "batchDeals": BATCH_DEALS,
            "lastStakes": last_stakes,
            "maxStakeCents": MAX_STAKE_CENTS,
            "minTotalCents": MIN_FELT_CENTS,
        },
        **(felt.showing(last_deal) if last_deal else {}),
    }
    return render(request, "table/page.html", context, status=refusal.status if refusal else 200)


@cache_by_language
def _free_hand_choices() -> tuple[tuple[int, str], ...]:
    several = [(hands, _("%(number)s free hands") % {"number": hands}) for hands in (3, 5, 10, 20)]
    return (1, _("Free hand")), *several, (MOST_FREE_HANDS, _("The rest of the shoe"))


def _last_stakes(last_deal: Deal) -> dict[str, int]:
    """Return the stakes that Rebet puts back. Free hands do not replace them."""
    if last_deal.wagers:
        return stakes_to_repeat(last_deal)
    staked = seed_pair_deals(last_deal.player).filter(table=last_deal.table, stake_cents__gt=0).order_by("-pk").first()
    return stakes_to_repeat(staked) if staked else {}


def render_update(
    request: HttpRequest, refusal: RefusalError | None = None, *, status: int = 200, **more: Any
) -> HttpResponse:
    """Render the player's present state. A refusal gets it too, since the cause is often a change in another tab."""
    wallet = wallet_of(request)
    context = {"player_state": player_state_of(wallet.player) if wallet else None, "notice": refusal and refusal.detail}
    return render(request, "table/update.html", context | more, status=refusal.status if refusal else status)


def why_visitor_is_barred(request: HttpRequest, table: Table) -> ForbiddenError | None:
    if wallet := wallet_of(request):
        return why_barred(wallet, table)
    try:
        check_browser_is_not_on_break(request)
    except ForbiddenError as refusal:
        return refusal
    return table_closed() if is_closed(table) else None
