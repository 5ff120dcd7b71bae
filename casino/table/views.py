"""The table's address: a GET shows the page, and a POST settles a deal."""

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import redirect
from django.template.context_processors import csrf
from django.template.loader import render_to_string
from django.views.decorators.vary import vary_on_headers

from casino.baccarat.table import Table
from casino.forms import DealRequest, read_deal_request
from casino.models import Deal
from casino.settlement.deals import deal_free_hands, settle_deal
from casino.settlement.player_state import PlayerState
from casino.settlement.shoes import next_shoe
from casino.table import felt
from casino.table.actions import required_player
from casino.table.page import render_page, render_update
from casino.table.steps import listed_deals
from ganbate.accounts.context import player_of
from ganbate.accounts.models import Player
from ganbate.refusals import RefusalError
from ganbate.web import rate_limits
from ganbate.web.forms import form_view
from ganbate.web.htmx import is_htmx
from ganbate.web.refusal_counts import note_refusal


@form_view
@vary_on_headers("HX-Request")
def play(request: HttpRequest, table: Table) -> HttpResponse:
    if request.method != "POST":
        return render_page(request, table)
    if visitor := player_of(request):
        rate_limits.DEALS.count_player(visitor.pk)
    try:
        player = required_player(request)
        asked = read_deal_request(request.POST)
        if asked.hands > 1:
            return _play_free_hands(request, player, table, asked)
        settlement = settle_deal(
            player=player,
            table=table,
            wagers=asked.wagers,
            request_key=asked.request_key,
            server_seed_hash=asked.server_seed_hash,
        )
    except RefusalError as refusal:
        note_refusal(request, refusal.code)
        if not is_htmx(request):
            return render_page(request, table, refusal)
        return render_update(request, refusal, next_shoe_json=felt.shoe_json(next_shoe(visitor, table)))
    if not is_htmx(request):
        return redirect(table.slug)
    # The visit and the luck chart are usually out of sight, so the page asks for them when they come into view.
    return HttpResponse(_beats(request, settlement.deal, settlement.player_state))


def _beats(request: HttpRequest, deal: Deal, player_state: PlayerState) -> str:
    """Render a deal without Django's context processors. Only the top-up's form needs anything from the request."""
    context = {"request": request, **csrf(request), "player_state": player_state, **felt.showing(deal)}
    return render_to_string("table/dealt.html", context)


def _play_free_hands(request: HttpRequest, player: Player, table: Table, asked: DealRequest) -> HttpResponse:
    rate_limits.RUNS.count_player(player.pk)
    deals, player_state = deal_free_hands(
        player=player,
        table=table,
        most=asked.hands,
        shoe_number=asked.shoe_number,
        request_key=asked.request_key,
        server_seed_hash=asked.server_seed_hash,
    )
    if not is_htmx(request):
        return redirect(table.slug)
    return JsonResponse({"html": _beats(request, deals[-1], player_state), **listed_deals(deals)})
