"""The downloads: a player's export or whole data, and the offline verifier."""

from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse, StreamingHttpResponse
from django.utils.http import content_disposition_header
from django.views.decorators.http import require_safe

from casino.proofs.download import export_response, personal_data_response
from casino.proofs.offline import render_verifier
from ganbate.accounts.context import signed_in_player


@require_safe
@login_required
def export(request: HttpRequest) -> StreamingHttpResponse:
    return export_response(
        player=signed_in_player(request),
        server_seed_hash=request.GET.get("server_seed_hash", ""),
        file_format=request.GET.get("format", ""),
    )


@require_safe
@login_required
def personal_data(request: HttpRequest) -> StreamingHttpResponse:
    return personal_data_response(signed_in_player(request))


@require_safe
def offline_verifier(request: HttpRequest) -> HttpResponse:
    disposition = content_disposition_header(as_attachment=True, filename="ganbate-verifier.html")
    return HttpResponse(render_verifier(), headers={"Content-Disposition": disposition})
