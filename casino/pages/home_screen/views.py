"""What a browser fetches in order to install the site. None of it depends on the player."""

from django.conf import settings
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import resolve_url
from django.templatetags.static import static
from django.utils.translation import get_language
from django.utils.translation import gettext as _
from django.views.decorators.cache import cache_control
from django.views.decorators.http import require_safe

from casino.pages.home_screen.worker import THEME_COLOUR, render_no_network, worker_script
from ganbate.web.languages import language_tag

_ICONS = (("icon-192", 192, "any"), ("icon-512", 512, "any"), ("icon-maskable", 512, "maskable"))
_DAY_SECONDS = 24 * 60 * 60
# Nothing can be fetched while this page is shown, so its policy must allow inline styles.
_NO_NETWORK_POLICY = "default-src 'none'; style-src 'unsafe-inline'; img-src data:; frame-ancestors 'none'"


@require_safe
def manifest(request: HttpRequest) -> HttpResponse:
    content = {
        "id": "/",
        "name": "Ganbate",
        "short_name": "Ganbate",
        "description": _("Provably fair punto banco baccarat, for play money only."),
        "lang": language_tag(get_language()),
        "start_url": resolve_url(settings.SITE_LINKS["play"]),
        "scope": "/",
        "display": "standalone",
        "theme_color": THEME_COLOUR,
        "background_color": THEME_COLOUR,
        "icons": [
            {"src": static(f"img/{name}.png"), "sizes": f"{size}x{size}", "type": "image/png", "purpose": purpose}
            for name, size, purpose in _ICONS
        ],
    }
    return JsonResponse(content, content_type="application/manifest+json")


@require_safe
@cache_control(public=True, max_age=_DAY_SECONDS)
def service_worker(request: HttpRequest) -> HttpResponse:
    """Serve the service worker. It controls only the addresses below its own, so it is served from the site's root."""
    return HttpResponse(worker_script(), content_type="text/javascript; charset=utf-8")


@require_safe
def no_network(request: HttpRequest) -> HttpResponse:
    page = render_no_network(has_verifier="verifier" in request.GET)
    return HttpResponse(page, headers={"Content-Security-Policy": _NO_NETWORK_POLICY})
