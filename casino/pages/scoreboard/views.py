"""The scoreboard's page, and the service worker that keeps it for use without a network."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from ganbate.web.bundles import source_of


@require_safe
def scoreboard(request: HttpRequest) -> HttpResponse:
    return render(request, "pages/scoreboard/page.html")


@require_safe
def service_worker(request: HttpRequest) -> HttpResponse:
    """Serve the worker from the site's root, since a worker controls only the addresses below its own folder."""
    script = source_of("js/pages/scoreboard/service-worker.js")
    return HttpResponse(script, content_type="text/javascript; charset=utf-8")
