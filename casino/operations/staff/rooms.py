"""The admin's pages for rooms. They show no room's link, and of an open round only its number and commitment."""

from typing import Any

from django.contrib import admin, messages
from django.contrib.admin.models import LogEntry
from django.core.exceptions import PermissionDenied
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.template.response import TemplateResponse
from django.urls import URLPattern, path, reverse
from django.views.decorators.http import require_POST

from casino.models import Member, Room, Round
from casino.operations.staff import actions
from casino.operations.staff.base import ReadOnlyAdmin, operator_of
from casino.operations.staff.search import Found
from ganbate.accounts.form_keys import Outcome, act_once
from ganbate.accounts.models import without_deleted
from ganbate.refusals import RefusalError
from ganbate.web.time_tags import moment

_RECENT = 10


class RoomAdmin(ReadOnlyAdmin):
    list_display = ("__str__", "table", "when", "last_used", "is_open")
    list_select_related = ()
    search_help_text = "A room’s link or code, a member’s account name or email, or a deal’s id."
    address_filters = ("id__lt",)

    def get_queryset(self, request: HttpRequest) -> QuerySet[Any]:
        return Room.objects.order_by("-pk")

    def matching(self, rows: QuerySet[Any], found: Found) -> QuerySet[Any]:
        if found.room or found.deal:
            return rows.filter(pk=found.room.pk) if found.room else rows.none()
        return rows.filter(pk__in=super().matching(Member.objects.all(), found).values("room"))

    def last_used(self, room: Room) -> str:
        return moment(room.active_at)

    @admin.display(description="Open", boolean=True)
    def is_open(self, room: Room) -> bool:
        return not room.closed_at

    def get_urls(self) -> list[URLPattern]:
        close = self.admin_site.admin_view(require_POST(self.close))
        return [path("<int:key>/close/", close, name="close_room"), *super().get_urls()]

    def change_view(self, request: HttpRequest, object_id: str, *args: Any, **options: Any) -> HttpResponse:
        if request.method == "POST" or not self.has_view_permission(request):
            raise PermissionDenied
        room = self.row_or_404(request, object_id)
        log = LogEntry.objects.filter(content_type__model="room", object_id=str(room.pk))
        context = {
            **self.admin_site.each_context(request),
            "title": str(room),
            "opts": self.opts,
            "room": room,
            "members": without_deleted(room.members.select_related("player")).order_by("pk"),
            "rounds": [_shown(played) for played in room.rounds.order_by("-number")[:_RECENT]],
            "log": log.select_related("user").order_by("-pk")[:_RECENT],
        }
        return TemplateResponse(request, "operations/staff/room.html", context)

    def close(self, request: HttpRequest, key: int) -> HttpResponse:
        staff, room = operator_of(request), self.row_or_404(request, str(key))
        url = reverse("admin:casino_room_change", args=[key])
        try:
            return act_once(request, lambda: Outcome(url, actions.close_room(staff=staff, room=room)))
        except RefusalError as refusal:
            messages.error(request, refusal.detail)
            return redirect(url)


def _shown(played: Round) -> dict[str, Any]:
    """Describe a round without its roster, so that no template can reveal a seat's share."""
    return {
        "number": played.number,
        "commitment": played.server_seed_hash,
        "state": played.state,
        "shoe": played.shoe,
        "dealt_at": played.dealt_at,
        "verify_url": played.verify_url,
        "left_out": [entry["seat"] for entry in played.roster if not entry["share"]] if played.dealt_at else [],
    }
