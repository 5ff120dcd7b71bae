"""The table's address: a GET shows the page, and a POST settles a deal."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.vary import vary_on_headers

from casino.baccarat.table import Table
from casino.forms import read_deal_request
from casino.settlement.deals import settle_deal
from casino.table import felt
from casino.table.actions import required_player
from casino.table.page import render_page, render_update
from ganbate.accounts.context import player_of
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
        settlement = settle_deal(
            player=player,
            table=table,
            wagers=asked.wagers,
            request_key=asked.request_key,
            server_seed_hash=asked.server_seed_hash,
        )
    except RefusalError as refusal:
        note_refusal(request, refusal.code)
        return render_update(request, refusal) if is_htmx(request) else render_page(request, table, refusal)
    if not is_htmx(request):
        return redirect(table.slug)
    # The visit and the luck chart are usually out of sight, so the page asks for them when they come into view.
    return render(
        request, "table/dealt.html", {"player_state": settlement.player_state, **felt.showing(settlement.deal)}
    )
