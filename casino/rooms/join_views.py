"""The pages that lead guests into a room: the form for its short code, and its QR code."""

from django import forms
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.template.loader import render_to_string
from django.utils.translation import gettext_lazy
from django.views.decorators.http import require_safe

from casino.rooms import join_codes
from casino.rooms.hosting import check_link, find_room
from casino.rooms.invitations import invitation_to
from casino.rooms.state import read_state
from ganbate.accounts.context import player_of
from ganbate.refusals import BusyError, RefusalError
from ganbate.web import rate_limits
from ganbate.web.forms import ReadField, form_view
from ganbate.web.refusal_counts import note_refusal


class JoinForm(forms.Form):
    code = ReadField(
        join_codes.read_code,
        label=gettext_lazy("Room code"),
        attrs={"autocapitalize": "characters", "autocorrect": "off", "autofocus": True, "enterkeyhint": "go"},
    )


@form_view
def join(request: HttpRequest) -> HttpResponse:
    return _by_code(request, "rooms/join.html", route="room")


@form_view
def screen_by_code(request: HttpRequest) -> HttpResponse:
    """Lead a television to a room's screen, since the long link is too hard to type with a remote control."""
    return _by_code(request, "rooms/screen/code.html", route="room-screen")


def _by_code(request: HttpRequest, template: str, *, route: str) -> HttpResponse:
    form = JoinForm(request.POST if request.method == "POST" else None)
    status, headers = 422 if form.is_bound else 200, {}
    if form.is_valid():
        try:
            # Count before looking, or a guesser who is past the limit would still learn when a guess was right.
            rate_limits.JOIN_CODES.count_address(request)
            return redirect(route, join_codes.room_with_code(form.cleaned_data["code"]).code)
        except RefusalError as refusal:
            note_refusal(request, refusal.code)
            form.add_error("code", refusal.detail)
            if isinstance(refusal, BusyError):
                status, headers = refusal.status, {"Retry-After": str(refusal.retry_seconds)}
    return HttpResponse(render_to_string(template, {"form": form}, request), status=status, headers=headers)


@require_safe
def qr_code(request: HttpRequest, code: str) -> HttpResponse:
    viewer = player_of(request)
    check_link(state := read_state(find_room(code, viewer).pk), code, viewer)
    return HttpResponse(invitation_to(state.room, request).qr_svg(), content_type="image/svg+xml")
