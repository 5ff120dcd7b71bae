"""The pages that list and show the shoes that a player has dealt alone."""

from itertools import groupby

from django.contrib.auth.decorators import login_required
from django.db.models import QuerySet
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe

from casino.baccarat.table import Table
from casino.baccarat.tables import TABLES
from casino.history.shoe_proof import shoe_proof
from casino.models.deals import FROM_OWN_SHOE, Deal
from casino.proof.seeds.rotating import rotate_once
from casino.table.shoe_summary import ShoeSummary
from fairness.forms import RotationForm
from ganbate.accounts.context import signed_in_player
from ganbate.accounts.models import Player
from ganbate.db.paging import read_cursor
from ganbate.web.errors import error_response
from ganbate.web.forms import form_view

SHOES_PER_PAGE = 10


def shoe_deals(player: Player, table: Table) -> QuerySet[Deal]:
    """Return a player's hands at a table in the order of their index, which finds any shoe without a search."""
    return player.deals.filter(FROM_OWN_SHOE, table=table.slug).order_by("shoe_number", "shoe_hand")


def latest_hands(player: Player) -> list[Deal]:
    """Return the last hand at each shoe table where the player has dealt one."""
    lasts = (shoe_deals(player, table).last() for table in TABLES.values() if table.has_running_shoe)
    return [deal for deal in lasts if deal]


@require_safe
@login_required
def shoes(request: HttpRequest, slug: str | None = None) -> HttpResponse:
    """List the shoes of one table, newest first. With no table named, it is the one last played at."""
    player, named = signed_in_player(request), slug and _shoe_table(slug)
    latest = latest_hands(player)
    last = max((deal for deal in latest if not named or deal.table == slug), key=lambda deal: deal.pk, default=None)
    context = {"tables": [deal.table_definition for deal in latest], "table": last and last.table_definition}
    if not last or not last.shoe:
        return render(request, "history/shoes/list.html", context)

    # Shoes are numbered without gaps, so a page is a range of numbers.
    table, newest = last.table_definition, last.shoe.number
    top = max(min(read_cursor(request.GET.get("before") or str(newest + 1)) - 1, newest), 1)
    deals = shoe_deals(player, table).filter(shoe_number__range=(top - SHOES_PER_PAGE + 1, top))
    by_number = {number: list(hands) for number, hands in groupby(deals, lambda deal: deal.shoe_number or 0)}
    page = {
        "summaries": [ShoeSummary(table, number, hands, hands) for number, hands in reversed(by_number.items())],
        "newer": top < newest and top + SHOES_PER_PAGE + 1,
        "older": top > SHOES_PER_PAGE and top - SHOES_PER_PAGE + 1,
    }
    return render(request, "history/shoes/list.html", context | page)


@require_safe
@login_required
def shoe(request: HttpRequest, slug: str, number: int) -> HttpResponse:
    """Show one shoe with its hands. The table asks through htmx, and gets the summary alone."""
    return _shoe_page(request, slug, number, RotationForm())


@form_view
@login_required
def prove(request: HttpRequest, slug: str, number: int) -> HttpResponse:
    """Rotate the seed pair that the shoe's page was drawn for, and go back to that page, which then checks the shoe."""
    if request.method == "POST":
        form = RotationForm(request.POST)
        if not form.is_valid():
            return _shoe_page(request, slug, number, form)
        rotate_once(request, signed_in_player(request), form)
    return redirect(reverse("shoe", args=[slug, number], fragment="proof"))


def _shoe_page(request: HttpRequest, slug: str, number: int, form: RotationForm) -> HttpResponse:
    table = _shoe_table(slug)
    own = shoe_deals(signed_in_player(request), table)
    deals = list(own.filter(shoe_number=number).select_related("pair"))
    if not deals:
        return error_response(request, 404, "not_found", _("You have dealt no shoe with this number at this table."))
    context = {"table": table, "summary": ShoeSummary(table, number, deals, deals)}
    if "HX-Request" in request.headers:
        return render(request, "table/shoe_summary/finished.html", context)
    has_next = own.filter(shoe_number=number + 1).exists()
    page = context | shoe_proof(deals, form) | {"has_next": has_next}
    return render(request, "history/shoes/page.html", page, status=422 if form.errors else 200)


def _shoe_table(slug: str) -> Table:
    if slug not in TABLES or not TABLES[slug].has_running_shoe:
        raise Http404
    return TABLES[slug]
