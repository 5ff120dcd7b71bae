"""The views that download a player's deals, or all of their data."""

from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, StreamingHttpResponse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe

from casino.history.exports.download import export_response, personal_data_response, room_export_response
from ganbate.accounts.context import signed_in_player
from ganbate.refusals import RefusalError, excerpt


@require_safe
@login_required
def export(request: HttpRequest) -> StreamingHttpResponse:
    player, file_format = signed_in_player(request), request.GET.get("format", "")
    scope, server_seed_hash = request.GET.get("scope", ""), request.GET.get("server_seed_hash", "")
    if scope in ("", "all", "pair"):
        return export_response(player=player, server_seed_hash=server_seed_hash, file_format=file_format)
    if scope not in ("everything", "rooms"):
        # Translators: "everything" and "rooms" are typed in an address, and stay as they are.
        detail = _("There is no scope %(scope)s. Use everything or rooms, or leave it out.") % {"scope": excerpt(scope)}
        raise RefusalError("unknown_scope", detail)
    if server_seed_hash:
        raise RefusalError("unknown_scope", _("Deals in rooms belong to no seed pair. Leave out server_seed_hash."))
    return room_export_response(player=player, file_format=file_format, scope=scope)


@require_safe
@login_required
def personal_data(request: HttpRequest) -> StreamingHttpResponse:
    return personal_data_response(signed_in_player(request))
