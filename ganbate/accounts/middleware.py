from typing import Any
from urllib.parse import urlsplit

from django.contrib import messages
from django.contrib.auth.views import redirect_to_login
from django.http import HttpRequest, HttpResponse
from django.urls import reverse
from django.utils import timezone
from django.utils.deprecation import MiddlewareMixin
from django.utils.html import format_html
from django.utils.translation import gettext as _

from ganbate.accounts.browser_break import browser_break_until, mark_browser
from ganbate.accounts.context import player_of, wallet_of
from ganbate.accounts.players import note_visit
from ganbate.refusals import BusyError
from ganbate.web import rate_limits
from ganbate.web.errors import error_response, refusal_response
from ganbate.web.htmx import is_htmx
from ganbate.web.middleware import Handler


def limit_account_forms(get_response: Handler) -> Handler:
    """Rate-limit the account forms. Most hash a password, which is slow, and django-axes limits only each name."""

    def middleware(request: HttpRequest) -> HttpResponse:
        if request.method == "POST" and request.path.startswith(("/account/", "/admin/login/")):
            try:
                rate_limits.ACCOUNT_FORMS.count_address(request)
            except BusyError as refusal:
                return refusal_response(request, refusal)
        return get_response(request)

    return middleware


class RefuseStalePages(MiddlewareMixin):
    """Refuse a request whose `Ganbate-Player` header names a player who is no longer the one signed in."""

    def process_request(self, request: HttpRequest) -> HttpResponse | None:
        owner = request.headers.get("Ganbate-Player")
        if not owner or ((player := player_of(request)) and owner == str(player.public_id)):
            return None
        _explain_reload(request)
        detail = _("This page’s player is no longer signed in here.")
        return error_response(request, 409, "stale_page", detail, {"HX-Refresh": "true"})


def _explain_reload(request: HttpRequest) -> None:
    """Add a message that explains why the page reloaded. It is added once, however many requests were refused."""
    message = _("The player who was at this table is no longer signed in here.")
    if not player_of(request):
        message = format_html('{} <a href="{}">{}</a>', message, reverse("sign-in"), _("Sign in"))
    waiting: Any = messages.get_messages(request)
    is_told = message in map(str, waiting)
    waiting.used = False
    if not is_told:
        messages.warning(request, message)


class ExplainEndedSignIn(MiddlewareMixin):
    """Explain that a form did nothing because its sign-in had ended.

    After signing in, Django would send the player to the form's own address, which may not accept a GET. This sends
    them back to the page that held the form.
    """

    def process_response(self, request: HttpRequest, response: HttpResponse) -> HttpResponse:
        door, asks, _next = response.get("Location", "").partition("?next=")
        # Choosing a language on the sign-in page also redirects there, but not because a sign-in has ended.
        if not asks or door not in (reverse("sign-in"), reverse("admin:login")) or request.path == reverse("language"):
            return response
        detail = _("Your sign-in has ended, so nothing was done. Sign in and try again.")
        if is_htmx(request):
            return error_response(request, 403, "signed_out", detail)
        if request.method != "POST":
            return response
        messages.warning(request, detail)
        referer, section = request.headers.get("Referer", ""), request.path.split("/")[1]
        is_ours = referer.startswith(request.build_absolute_uri("/"))
        return redirect_to_login(urlsplit(referer).path if is_ours else f"/{section}", door)


def remember_player(get_response: Handler) -> Handler:
    """On each page view, record that the player was seen, and set the break cookie if they are on a break."""

    def middleware(request: HttpRequest) -> HttpResponse:
        response = get_response(request)
        if request.method != "GET" or not request.session.accessed or response.status_code >= 500:
            return response
        if (player := player_of(request)) and note_visit(player):
            request.session.modified = True  # This renews the cookie.
        wallet = wallet_of(request)
        ends = [end for end in (wallet and wallet.break_until, browser_break_until(request)) if end]
        if ends and max(ends) > timezone.now():
            mark_browser(response, max(ends))
        return response

    return middleware
