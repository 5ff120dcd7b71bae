"""A room on a television. The page shows what any watcher sees, whoever is signed in."""

from django.conf import settings
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_safe

from casino.rooms import page_data, wording
from casino.rooms.hosting import state_behind
from casino.rooms.invitations import invitation_to
from casino.rooms.serializers import find_round
from casino.rooms.views import felt_data, no_such_room
from casino.table import felt
from ganbate.accounts.context import player_of


@require_safe
def screen(request: HttpRequest, code: str) -> HttpResponse:
    try:
        state = state_behind(code, player_of(request))
    except Http404:
        return no_such_room(request)
    if code != state.room.code:
        return redirect("room-screen", state.room.code)
    last = page_data.last_dealt(state)
    context = {
        **felt.printing(state.room.table_definition),
        "room": state.room,
        "invitation": invitation_to(state.room, request),
        "reactions": wording.REACTIONS,
        "script_data": felt_data(state) | {"owner": "", "urls": {"socket": f"{settings.SOCKET_PATH}?screen={code}"}},
        "room_data": {
            "room": page_data.common_part(state) | page_data.own_part(state, None),
            "ending": page_data.ending_for(state, find_round(state, last), None, None) if last >= 0 else None,
        },
    }
    return render(request, "rooms/screen/page.html", context)
