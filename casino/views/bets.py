"""A player's own deals."""

from uuid import UUID

from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.views.decorators.http import require_safe

from casino import felt
from fairness.seeds import read_commitment
from ganbate.accounts.context import signed_in_player
from ganbate.paging import requested_page

DEALS_PER_PAGE = 25


@require_safe
@login_required
def bets(request: HttpRequest) -> HttpResponse:
    player = signed_in_player(request)
    deals = player.deals.select_related("pair")
    commitment = read_commitment(request.GET["pair"]) if request.GET.get("pair") else None
    if commitment:
        pair = get_object_or_404(player.seed_pairs, server_seed_hash=commitment)
        # A pair's deals are an unbroken stretch of its player's, so the paging index finds them.
        ends = list(pair.deals.filter(nonce__in=[0, pair.nonce - 1]).values_list("pk", flat=True))
        deals = deals.filter(pk__range=(min(ends), max(ends))) if ends else deals.none()
    page = requested_page(request, deals, size=DEALS_PER_PAGE)
    return render(request, "casino/bets.html", {"page": page, "commitment": commitment})


@require_safe
@login_required
def bet(request: HttpRequest, deal_id: UUID) -> HttpResponse:
    deal = get_object_or_404(signed_in_player(request).deals.select_related("pair"), public_id=deal_id)
    return render(request, "casino/bet.html", felt.showing(deal))
