"""The table's other requests, such as confirming one's age, topping up and clearing the roads."""

from django.http import HttpRequest, HttpResponse, HttpResponseRedirect
from django.shortcuts import render
from django.views.decorators.http import require_POST

from casino.baccarat.tables import table_named
from casino.settlement.new_players import set_up_player
from casino.table import beads, visits
from casino.table.luck_chart import luck_chart
from casino.table.page import render_update
from fairness.seed_pairs import active_seed_pair, rotate_seed_pair
from ganbate.accounts import wallets
from ganbate.accounts.browser_break import check_browser_is_not_on_break
from ganbate.accounts.context import next_url, player_of, sign_in_as, wallet_of
from ganbate.accounts.models import Player
from ganbate.refusals import ConflictError, RefusalError
from ganbate.web import rate_limits
from ganbate.web.htmx import is_htmx
from ganbate.web.refusal_counts import note_refusal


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
    if not is_htmx(request):
        return HttpResponseRedirect(next_url(request))
    # A table's page takes in a new guest as it stands. Anyone else may have a history that the page does not show.
    if visitor:
        return HttpResponse(status=204, headers={"HX-Refresh": "true"})
    return render_update(request, owner=player.public_id, luck=luck_chart(player), visit=visits.visit_of(player.wallet))


@require_POST
def top_up(request: HttpRequest) -> HttpResponse:
    try:
        wallets.top_up(player=required_player(request))
    except RefusalError as refusal:
        note_refusal(request, refusal.code)
        if not is_htmx(request):
            raise
        return render_update(request, refusal)
    return render_update(request) if is_htmx(request) else HttpResponseRedirect(next_url(request))


@require_POST
def choose_first_seed(request: HttpRequest) -> HttpResponse:
    """Replace the client seed that the server chose with the browser's own. Answer 201 if this request did so."""
    player = required_player(request)
    if not active_seed_pair(player).client_seed_by_server:
        return render_update(request)
    rate_limits.ROTATIONS.count_player(player.pk)
    try:
        rotation = rotate_seed_pair(
            player=player,
            client_seed=request.POST.get("client_seed", ""),
            next_server_seed_hash=request.POST.get("next_server_seed_hash", ""),
        )
    except ConflictError:
        # If another tab has chosen a seed, that will do. If not, the page retries with this answer's commitment.
        must_retry = active_seed_pair(player).client_seed_by_server
        return render_update(request, status=ConflictError.status if must_retry else 200)
    return render_update(request, status=201, rotation=rotation)


@require_POST
def clear_roads(request: HttpRequest) -> HttpResponse:
    table = table_named(request.POST.get("table", ""))
    if wallet := wallet_of(request):
        beads.clear_roads(player=wallet.player, table=table)
    return HttpResponse(status=204)


@require_POST
def reset_visit(request: HttpRequest) -> HttpResponse:
    visit = visits.reset_visit(player=required_player(request))
    if not is_htmx(request):
        return HttpResponseRedirect(next_url(request))
    return render(request, "table/visit_reset.html", {"visit": visit})


def required_player(request: HttpRequest) -> Player:
    if player := player_of(request):
        return player
    raise wallets.NoWalletError
