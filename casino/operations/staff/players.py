"""The admin's page for one player: what staff need to answer a question about them, and the actions."""

from typing import Any

from django import forms
from django.contrib import messages
from django.contrib.admin.models import LogEntry
from django.core.exceptions import PermissionDenied
from django.db.models import Q, QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.template.response import TemplateResponse
from django.urls import URLPattern, path, reverse
from django.utils import timezone
from django.views.decorators.http import require_POST

from casino.baccarat.tables import table_named
from casino.models import Deal
from casino.operations.staff import actions
from casino.operations.staff.base import ReadOnlyAdmin, operator_of
from casino.operations.staff.groups import GROUPS
from casino.operations.staff.notice import change_notice
from casino.operations.staff.search import Found, starting_with
from casino.settlement.luck import newest_point
from ganbate.accounts.form_keys import Outcome, act_once, take_secret
from ganbate.accounts.models import Player
from ganbate.accounts.play_limits import NEVER, LimitKind, limit_of
from ganbate.accounts.views.password_reset import reset_link
from ganbate.db.paging import requested_page
from ganbate.money import format_coins, parse_coins
from ganbate.refusals import RefusalError
from ganbate.web.forms import ReadField, form_view
from ganbate.web.refusal_counts import note_refusal

_RECENT = 10
_LOG_LINES_PER_PAGE = 50


class CoinsForm(forms.Form):
    direction = forms.ChoiceField(choices=[("grant", "Grant"), ("remove", "Remove")])
    amount = ReadField(parse_coins, attrs={"inputmode": "decimal"})
    reason = forms.CharField(max_length=200, help_text="The player sees this.")


@require_POST
def open_or_close_table(request: HttpRequest) -> HttpResponse:
    table, staff = table_named(request.POST.get("table", "")), operator_of(request)

    def change() -> Outcome:
        done = actions.set_table_closed(staff=staff, table=table, closed="close" in request.POST)
        return Outcome(reverse("admin:index"), f"{table.name}: {done}")

    return act_once(request, change)


class PlayerAdmin(ReadOnlyAdmin):
    list_display = ("username", "is_guest", "is_staff", "is_suspended", "balance", "date_joined", "last_seen")
    list_select_related = ("wallet",)
    search_help_text = "The start of a name, an email, a deal’s id, or a commitment or its first eight digits."
    address_filters = ("id__lt",)

    def matching(self, rows: QuerySet[Any], found: Found) -> QuerySet[Any]:
        if owned := found.deal or found.seed_pair:
            return rows.filter(pk=owned.player_id)
        if found.round:
            return rows.filter(pk__in=Deal.objects.filter(round=found.round).values("player"))
        if found.room:
            return rows.filter(pk__in=found.room.members.values("player"))
        return rows.filter(starting_with("name_key", found.name_key) | Q(pk__in=found.emailed))

    def balance(self, player: Player) -> str:
        return format_coins(player.wallet.balance_cents) if hasattr(player, "wallet") else "–"

    def get_urls(self) -> list[URLPattern]:
        guarded = self.admin_site.admin_view
        return [
            path("tables/", guarded(open_or_close_table), name="open_or_close_table"),
            path("notice/", guarded(change_notice), name="change_notice"),
            path("log/", guarded(self.whole_log), name="staff_log"),
            path("<int:key>/act/", guarded(form_view(self.act)), name="act_on_player"),
            *super().get_urls(),
        ]

    def change_view(self, request: HttpRequest, object_id: str, *args: Any, **options: Any) -> HttpResponse:
        if request.method == "POST" or not self.has_view_permission(request):
            raise PermissionDenied
        return self._page(request, self.row_or_404(request, object_id), reset_link=take_secret(request))

    def whole_log(self, request: HttpRequest) -> HttpResponse:
        if not self.has_view_permission(request):
            raise PermissionDenied
        page = requested_page(request, LogEntry.objects.select_related("user"), size=_LOG_LINES_PER_PAGE)
        context = {**self.admin_site.each_context(request), "title": "What staff did", "page": page}
        return TemplateResponse(request, "operations/staff/whole_log.html", context)

    def act(self, request: HttpRequest, key: int) -> HttpResponse:
        url = reverse("admin:accounts_player_change", args=[key])
        if request.method != "POST":  # A refused form is shown at this address, and staff may then reload it.
            return redirect(url)
        staff, player, action = operator_of(request), self.row_or_404(request, str(key)), request.POST.get("action")
        form = CoinsForm(request.POST if action == "coins" else None)

        def effect() -> Outcome:
            if action == "reset":
                return Outcome(url, actions.allow_reset_link(staff=staff, player=player), reset_link(request, player))
            if action in ("suspend", "restore"):
                return Outcome(url, actions.set_suspended(staff=staff, player=player, suspended=action == "suspend"))
            if action == "role":
                return Outcome(url, actions.set_role(staff=staff, player=player, role=request.POST.get("role", "")))
            if not form.is_valid():
                raise RefusalError("invalid_form", "Nothing was entered in the ledger. The Coins form says why.")
            given = form.cleaned_data
            cents = given["amount"] if given["direction"] == "grant" else -given["amount"]
            return Outcome(
                url, actions.adjust_coins(staff=staff, player=player, amount_cents=cents, reason=given["reason"])
            )

        try:
            if (
                action == "reset" and "form_key" not in request.POST
            ):  # A script sends no form key, and needs the link at once.
                return self._page(request, player, reset_link=effect().secret)
            return act_once(request, effect)
        except RefusalError as refusal:
            note_refusal(request, refusal.code)
            messages.error(request, refusal.detail)
            return self._page(request, player, status=refusal.status, coins_form=form)

    def _page(self, request: HttpRequest, player: Player, status: int = 200, **given: Any) -> HttpResponse:
        wallet = getattr(player, "wallet", None)
        log = LogEntry.objects.filter(content_type__model="player", object_id=str(player.pk))
        context = {
            **self.admin_site.each_context(request),
            "title": player.username,
            "opts": self.opts,
            "player": player,
            "their_wallet": wallet,
            "excluded": wallet and wallet.break_until == NEVER,
            "limits": {kind: limit_of(wallet, kind, timezone.now()) for kind in LimitKind} if wallet else {},
            "luck": newest_point(player),
            "deals": Deal.objects.filter(player=player).order_by("-pk")[:_RECENT],
            "memberships": player.memberships.select_related("room").order_by("-pk")[:_RECENT],
            "ledger": player.ledger.order_by("-pk")[:_RECENT],
            "seed_pairs": player.seed_pairs.order_by("-pk")[:_RECENT],
            "log": log.select_related("user").order_by("-pk")[:_RECENT],
            "roles": list(GROUPS),
            "role": player.groups.first(),
            "coins_form": CoinsForm(),
        }
        return TemplateResponse(request, "operations/staff/player.html", context | given, status=status)
