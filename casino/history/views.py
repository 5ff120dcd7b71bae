"""The pages that list and show a player's own deals."""

from collections.abc import Callable
from datetime import date
from functools import wraps
from typing import TYPE_CHECKING, cast
from uuid import UUID
from zoneinfo import ZoneInfo

from django import forms
from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import redirect, render
from django.utils.translation import gettext, pgettext_lazy
from django.utils.translation import gettext_lazy as _
from django.views.decorators.http import require_safe

from casino.baccarat.tables import ALL_SPOTS
from casino.baccarat.verdict import Result
from casino.history import filters
from casino.history.one_deal import own_deal, shown_to_anyone
from casino.history.shoes import latest_hands
from casino.models import Deal, PublicDeal, room_deals, table_choices
from casino.proof.seeds.rotating import rotate_once
from casino.rooms.views import own_deal_page
from casino.table.luck_chart import luck_chart
from fairness.forms import RotationForm
from fairness.seed_pairs import active_seed_pair
from fairness.seeds import read_commitment
from ganbate.accounts.context import player_of, signed_in_player
from ganbate.db.paging import MAX_ROWS_SEARCHED, requested_page
from ganbate.web.errors import error_response
from ganbate.web.forms import form_view
from ganbate.web.local_time import DEFAULT_ZONE, reader_zone, zone_named

if TYPE_CHECKING:
    from django_stubs_ext import StrOrPromise

DealView = Callable[[HttpRequest, UUID], HttpResponse]

DEALS_PER_PAGE = 25
_ANY = ("", pgettext_lazy("filter", "Any"))
_PLACES = [("", _("Anywhere")), ("alone", _("Alone")), ("room", _("In a room"))]
_STAKES = [_ANY, ("staked", _("With a stake")), ("free", _("Free hands only"))]
_RESULTS = [
    (Result.WIN.value, pgettext_lazy("result", "Win")),
    (Result.PUSH.value, pgettext_lazy("result", "Push")),
    (Result.LOSS.value, pgettext_lazy("result", "Loss")),
]


class ZoneField(forms.Field):
    widget = forms.Select

    def to_python(self, value: str | None) -> ZoneInfo | None:
        if value and not zone_named(value):
            raise forms.ValidationError(_("There is no such time zone. Pick one from the list."))
        return zone_named(value or "")


def _day_field(label: "StrOrPromise") -> forms.DateField:
    return forms.DateField(
        label=label,
        required=False,
        input_formats=["%Y-%m-%d", "%Y/%m/%d", "%d %b %Y", "%d %B %Y"],
        widget=forms.DateInput({"type": "date"}),
        error_messages={"invalid": _("Give the day as year-month-day, such as 2030-01-31.")},
    )


class FilterForm(forms.Form):
    table = forms.ChoiceField(label=_("Table"), choices=lambda: [_ANY, *table_choices()], required=False)
    where = forms.ChoiceField(label=_("Where"), choices=_PLACES, required=False)
    spot = forms.ChoiceField(
        label=_("Spot"), choices=lambda: [_ANY, *((str(spot), spot.label) for spot in ALL_SPOTS)], required=False
    )
    result = forms.ChoiceField(label=_("Result"), choices=[_ANY, *_RESULTS], required=False)
    stake = forms.ChoiceField(label=pgettext_lazy("filter", "Stake"), choices=_STAKES, required=False)
    shared = forms.ChoiceField(label=_("Sharing"), choices=[_ANY, ("public", _("Public only"))], required=False)
    since = _day_field(pgettext_lazy("first day of a filter", "From"))
    until = _day_field(pgettext_lazy("last day of a filter", "To"))
    zone = ZoneField(label=_("Time zone"), required=False)

    def __init__(self, query: QueryDict) -> None:
        super().__init__(query)
        # Days without a time zone are UTC days, so that a link means the same to everyone who opens it.
        has_days = query.get("since") or query.get("until")
        in_use = zone_named(query.get("zone", "")) or (DEFAULT_ZONE if has_days else reader_zone.get())
        names = dict.fromkeys(zone.key for zone in (in_use, reader_zone.get(), DEFAULT_ZONE))
        self.fields["zone"].widget.choices = [(name, name.replace("_", " ")) for name in names]

    def clean_until(self) -> date | None:
        since, until = self.cleaned_data.get("since"), self.cleaned_data["until"]
        if since and until and until < since:
            raise forms.ValidationError(_("This is before the first day."))
        return cast("date | None", until)


@require_safe
@login_required
def bets(request: HttpRequest) -> HttpResponse:
    player = signed_in_player(request)
    form = FilterForm(request.GET)
    commitment = read_commitment(request.GET["pair"]) if request.GET.get("pair") else None
    context = {"form": form, "commitment": commitment, "luck": luck_chart(player), "searched": MAX_ROWS_SEARCHED}
    context["has_room_deals"] = room_deals().filter(player=player).exists()
    context["has_shoes"] = bool(latest_hands(player))
    if not form.is_valid():
        return render(request, "history/deals.html", context, status=422)

    deals, matching = filters.wanted_deals(player, filters.Wanted(pair=commitment, **form.cleaned_data))
    deals = deals.select_related("pair", "public", "round__room")
    page = requested_page(request, deals, size=DEALS_PER_PAGE, matching=matching)
    return render(request, "history/deals.html", {**context, "page": page})


def for_its_player(view: DealView) -> DealView:
    """Let only a deal's player open its page. Others get an explanation that does not say whether the deal exists."""

    @wraps(view)
    def guarded(request: HttpRequest, deal_id: UUID) -> HttpResponse:
        why = gettext(
            "Only its player can open a deal at this address. If it is yours, sign in as that player. "
            "If a friend sent it, ask them for its public link or its Verify link."
        )
        player = player_of(request)
        if player and not player.deals.filter(public_id=deal_id).exists():
            return error_response(request, 404, "not_found", why)
        if not player and request.method == "GET":
            messages.info(request, why)
        return login_required(view)(request, deal_id)

    return guarded


@require_safe
@for_its_player
def bet(request: HttpRequest, deal_id: UUID) -> HttpResponse:
    if in_a_room := _room_deal(request, deal_id):
        return own_deal_page(request, in_a_room)
    return _deal_page(request, own_deal(request, deal_id), RotationForm(), "history/deal.html")


@form_view
@for_its_player
def prove(request: HttpRequest, deal_id: UUID) -> HttpResponse:
    """Show a deal with its proof first. A POST rotates the deal's seed pair, unless that has been done already."""
    if _room_deal(request, deal_id):
        return redirect("bet", deal_id)  # Its seeds were revealed as it was dealt.
    deal = own_deal(request, deal_id)
    form = RotationForm()
    if request.method == "POST":
        seed = request.POST.get("client_seed", "")
        form = RotationForm({"client_seed": seed, "next_server_seed_hash": deal.seed_pair.next_server_seed_hash})
        if form.is_valid():
            rotate_once(request, deal.player, form)
        if form.is_valid() or deal.seed_pair.retired_at:
            return redirect("prove", deal_id)
    return _deal_page(request, deal, form, "history/prove.html")


def _room_deal(request: HttpRequest, deal_id: UUID) -> Deal | None:
    return room_deals().filter(player=signed_in_player(request), public_id=deal_id).first()


def _deal_page(request: HttpRequest, deal: Deal, form: RotationForm, template: str) -> HttpResponse:
    public = PublicDeal.objects.filter(deal=deal).first()
    context = {
        **shown_to_anyone(deal),
        "own_deal": deal,
        "form": form,
        "active_seed_pair": active_seed_pair(deal.player) if deal.seed_pair.retired_at else deal.seed_pair,
        "link": public and request.build_absolute_uri(public.get_absolute_url()),
    }
    return render(request, template, context, status=422 if form.errors else 200)
