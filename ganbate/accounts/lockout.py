"""Hooks for django-axes, which locks out people who guess passwords."""

from typing import Any

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.utils.translation import ngettext

from ganbate.accounts.names import name_key
from ganbate.web.errors import error_response


def name_tried(request: HttpRequest, credentials: dict[str, Any] | None) -> str:
    """Return the key of the name that was tried, so that guesses under all its spellings are counted together."""
    return name_key((credentials or request.POST).get("username") or "")


def locked_out(request: HttpRequest, *_: Any) -> HttpResponse:
    seconds = int(settings.AXES_COOLOFF_TIME.total_seconds())
    detail = ngettext(
        "Too many wrong passwords for this name came from your address. Try again in %(count)s minute.",
        "Too many wrong passwords for this name came from your address. Try again in %(count)s minutes.",
        seconds // 60,
    ) % {"count": seconds // 60}
    return error_response(request, 429, "locked_out", detail, {"Retry-After": str(seconds)})
