from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from ganbate.accounts.context import wallet_of
from ganbate.accounts.models import STARTING_CENTS, TOP_UP_BELOW_CENTS
from ganbate.paging import requested_page

ENTRIES_PER_PAGE = 25


@require_safe
def coins(request: HttpRequest) -> HttpResponse:
    """What Coins are, and the player's statement."""
    wallet = wallet_of(request)
    context = {
        "starting_cents": STARTING_CENTS,
        "top_up_below_cents": TOP_UP_BELOW_CENTS,
        "page": requested_page(request, wallet.player.ledger.all(), size=ENTRIES_PER_PAGE) if wallet else None,
    }
    return render(request, "casino/guides/coins.html", context)
