"""The table: its page, the deal, and the small actions around it."""

import secrets
from typing import Any

from django.conf import settings
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect
from django.shortcuts import redirect, render
from django.templatetags.static import static
from django.urls import reverse
from django.views.decorators.http import require_POST
from django.views.decorators.vary import vary_on_headers

from casino.baccarat import rebate
from casino.baccarat.tables import TABLES, Table, table_named
from casino.baccarat.wagers import MAX_STAKE_CENTS, MIN_FELT_CENTS
from casino.forms import read_deal_request
from casino.settlement.checks import is_closed, table_closed, why_barred
from casino.settlement.deals import settle_deal
from casino.settlement.new_players import set_up_player
from casino.settlement.player_state import player_state_of
from casino.strategies.base_bets import stakes_to_repeat
from casino.strategies.runs import BATCH_DEALS, last_finished_run
from casino.table import beads, felt, visits
from casino.table.luck_chart import luck_chart
from fairness.seed_pairs import active_seed_pair, rotate_seed_pair
from ganbate.accounts import wallets
from ganbate.accounts.browser_break import check_browser_is_not_on_break
from ganbate.accounts.context import next_url, player_of, sign_in_as, wallet_of
from ganbate.accounts.models import Player
from ganbate.refusals import ConflictError, ForbiddenError, RefusalError
from ganbate.web import rate_limits
from ganbate.web.forms import form_view
from ganbate.web.htmx import is_htmx
from ganbate.web.refusal_counts import note_refusal


@form_view
@vary_on_headers("HX-Request")
def play(request: HttpRequest, table: Table) -> HttpResponse:
    if request.method != "POST":
        return _page(request, table)
    if visitor := player_of(request):
        rate_limits.DEALS.count_player(visitor.pk)
    try:
        player = _required_player(request)
        asked = read_deal_request(request.POST)
        settlement = settle_deal(
            player=player,
            table=table,
            wagers=asked.wagers,
            request_key=asked.request_key,
            server_seed_hash=asked.server_seed_hash,
        )
    except RefusalError as refusal:
        note_refusal(request, refusal.code)
        return _update(request, refusal) if is_htmx(request) else _page(request, table, refusal)
    if not is_htmx(request):
        return redirect(table.slug)
    # Without the visit and the luck chart, which are mostly out of sight. The page asks when they come into view.
    return render(
        request, "table/dealt.html", {"player_state": settlement.player_state, **felt.showing(settlement.deal)}
    )


@require_POST
def confirm_age(request: HttpRequest) -> HttpResponse:
    visitor = player_of(request)
    if not wallet_of(request):
        check_browser_is_not_on_break(request)
    if not visitor:
        rate_limits.GUESTS.count_address(request)
    player = set_up_player(player=visitor)
    if not visitor:
        sign_in_as(request, player)
    return HttpResponseRedirect(next_url(request))


@require_POST
def top_up(request: HttpRequest) -> HttpResponse:
    try:
        wallets.top_up(player=_required_player(request))
    except RefusalError as refusal:
        note_refusal(request, refusal.code)
        if not is_htmx(request):
            raise
        return _update(request, refusal)
    return _update(request) if is_htmx(request) else HttpResponseRedirect(next_url(request))


@require_POST
def choose_first_seed(request: HttpRequest) -> HttpResponse:
    """The table's script swaps the client seed that the server chose for its own. A 201 says that this request did."""
    player = _required_player(request)
    if not active_seed_pair(player).client_seed_by_server:
        return _update(request)
    rate_limits.ROTATIONS.count_player(player.pk)
    try:
        rotation = rotate_seed_pair(
            player=player,
            client_seed=request.POST.get("client_seed", ""),
            next_server_seed_hash=request.POST.get("next_server_seed_hash", ""),
        )
    except ConflictError:
        # Another tab was first, which is as good. Otherwise the page tries again, with the commitment in this answer.
        return _update(request, status=ConflictError.status if active_seed_pair(player).client_seed_by_server else 200)
    return _update(request, status=201, rotation=rotation)


@require_POST
def clear_roads(request: HttpRequest) -> HttpResponse:
    table = table_named(request.POST.get("table", ""))
    if wallet := wallet_of(request):
        beads.clear_roads(player=wallet.player, table=table)
    return HttpResponse(status=204)


@require_POST
def reset_visit(request: HttpRequest) -> HttpResponse:
    visits.reset_visit(player=_required_player(request))
    if not is_htmx(request):
        return HttpResponseRedirect(next_url(request))
    return render(request, "table/visit_reset.html", {"visit": visits.Visit()})


def _required_player(request: HttpRequest) -> Player:
    if player := player_of(request):
        return player
    raise wallets.NoWalletError


def _update(
    request: HttpRequest, refusal: RefusalError | None = None, *, status: int = 200, **more: Any
) -> HttpResponse:
    """Bring the table up to date: a refusal often means that another tab has moved on."""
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


def _page(request: HttpRequest, table: Table, refusal: RefusalError | None = None) -> HttpResponse:
    wallet = wallet_of(request)
    player = wallet.player if wallet else None
    barred = why_visitor_is_barred(request, table)
    last_deal = beads.last_deal_at(player, table) if player and not barred else None
    last_stakes = stakes_to_repeat(last_deal) if last_deal else {}
    context: dict[str, Any] = {
        **felt.printing(table),
        "other_tables": [other for other in TABLES.values() if other is not table],
        "rebate": rebate,
        "player_state": player_state_of(player) if player else None,
        "luck": luck_chart(player) if player else None,
        "visit": visits.visit_of(wallet.player, wallet) if wallet else None,
        "has_run_report": bool(player and last_finished_run(player)),
        "request_key": secrets.token_hex(16),
        "refusal": refusal,
        "barred": barred,
        "last_stakes": last_stakes,
        "script_data": {
            "table": table.slug,
            "owner": str(player.public_id) if player else "",
            **(beads.recent_beads(player, table) if player else {"beads": [], "cursor": 0, "whole": False}),
            "urls": {
                "bets": reverse("bets"),
                "autoScript": static("js/strategies/sheet.js"),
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
