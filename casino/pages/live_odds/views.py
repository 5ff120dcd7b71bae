"""The live odds, as a panel for the table's script and as a page for a browser that runs none.

The address names the state that the felt shows. The server's own may already be a hand further on, and its odds would
give that hand's cards away before the verdict.
"""

from django.db.models import QuerySet
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe

from casino.baccarat.shoe import RunningShoe, ShoeState
from casino.baccarat.table import Table
from casino.baccarat.tables import TABLES
from casino.models import Deal, Round
from casino.models.deals import FROM_OWN_SHOE
from casino.pages.live_odds.figures import figures_of
from casino.rooms import hosting
from casino.settlement.shoes import next_shoe
from ganbate.accounts.context import player_of
from ganbate.refusals import RefusalError
from ganbate.web.htmx import is_htmx

_MOST_DIGITS = 9


@require_safe
def at_table(request: HttpRequest, slug: str) -> HttpResponse:
    if slug not in TABLES:
        raise Http404
    table, player = TABLES[slug], player_of(request)
    dealt = Deal.objects.filter(FROM_OWN_SHOE, player=player, table=slug) if player else Deal.objects.none()
    return _answer(request, table, dealt, next_shoe(player, table), back=reverse(slug))


@require_safe
def in_room(request: HttpRequest, code: str) -> HttpResponse:
    state = hosting.state_behind(code, player_of(request))
    dealt = state.room.rounds.filter(table=state.room.table).exclude(client_seed="")
    return _answer(
        request, state.room.table_definition, dealt, state.round.next_shoe, back=reverse("room", args=[code])
    )


def _answer(
    request: HttpRequest, table: Table, dealt: QuerySet[Deal] | QuerySet[Round], present: ShoeState | None, *, back: str
) -> HttpResponse:
    if not (present and isinstance(table.shoe, RunningShoe)):
        raise Http404
    number, hand, unseen = present.number, present.hand, present.unseen
    if "unseen" in request.GET:
        number, hand = _counter(request, "number"), _counter(request, "hand")
        unseen = table.shoe.read_unseen(request.GET.get("unseen", ""))
    before = dealt.filter(shoe_number=number, shoe_hand__lt=hand).order_by("shoe_hand")
    last = before.last()
    # A tab that was left open may show the shoe of a player who has since signed out. These hands are not of that shoe.
    leads_here = last and last.shoe and table.shoe.after(last.shoe, last.hands).unseen == unseen
    earlier = [str(each) for each in before.values_list("unseen", flat=True)] if leads_here else []
    context = {"table": table, "number": number, "hand": hand, "unseen": unseen, "back": back}
    template = "pages/live_odds/figures.html" if is_htmx(request) else "pages/live_odds/page.html"
    return render(request, template, context | figures_of(table, unseen, earlier))


def _counter(request: HttpRequest, name: str) -> int:
    typed = request.GET.get(name, "")
    if not (typed.isdecimal() and len(typed) <= _MOST_DIGITS and int(typed)):
        raise RefusalError("invalid_field", _("A shoe’s number and a hand’s are whole numbers from 1."))
    return int(typed)
