"""The front page, which says what the site is and leads to each table and each job."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from casino.baccarat.shoe import ShoeState
from casino.baccarat.table import Table
from casino.baccarat.tables import TABLES
from casino.settlement.shoes import next_shoe
from ganbate.accounts.context import wallet_of
from ganbate.accounts.models import STARTING_CENTS, Player


@require_safe
def front_page(request: HttpRequest) -> HttpResponse:
    wallet = wallet_of(request)
    player = wallet.player if wallet else None
    tables = [(table, _shoe_in_progress(player, table)) for table in TABLES.values()]
    return render(request, "pages/front/page.html", {"tables": tables, "starting_cents": STARTING_CENTS})


def _shoe_in_progress(player: Player | None, table: Table) -> ShoeState | None:
    shoe = next_shoe(player, table)
    return shoe if shoe and shoe.hand > 1 else None
