"""A break marks the browser too, so that signing out or deleting the account does not end it."""

from datetime import datetime

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.utils import timezone

from ganbate.accounts.limits import describe_break
from ganbate.refusals import ForbiddenError

COOKIE = "ganbate_break"


def browser_break_until(request: HttpRequest) -> datetime | None:
    signed = request.get_signed_cookie(COOKIE, default=None)
    until = datetime.fromisoformat(signed) if signed else None
    return until if until and until > timezone.now() else None


def check_browser_is_not_on_break(request: HttpRequest) -> None:
    if until := browser_break_until(request):
        raise ForbiddenError("on_break", f"{describe_break(until)} No new player can start in this browser.")


def mark_browser(response: HttpResponse, until: datetime) -> None:
    response.set_signed_cookie(
        COOKIE,
        until.isoformat(),
        max_age=min(int((until - timezone.now()).total_seconds()) + 1, settings.SESSION_COOKIE_AGE),
        secure=settings.SESSION_COOKIE_SECURE,
        httponly=True,
        samesite="Lax",
    )
