"""Errors in the form that the caller reads: a page, a line for the table, or problem+json."""

import sys
from http import HTTPStatus

from django.conf import settings
from django.core.exceptions import DisallowedHost, RequestDataTooBig, TooManyFieldsSent
from django.db import InterfaceError, InternalError, OperationalError, connection
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.template.loader import render_to_string
from django.utils.http import url_has_allowed_host_and_scheme
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from ganbate.refusals import BusyError, RefusalError
from ganbate.web.bodies import most_body_bytes
from ganbate.web.htmx import is_htmx
from ganbate.web.refusal_counts import note_refusal

_Headers = dict[str, str] | None
_HEADINGS = {
    403: gettext_lazy("That was not allowed"),
    404: gettext_lazy("There is no such page"),
    413: gettext_lazy("That was too much to send"),
    429: gettext_lazy("Too many tries"),
    500: gettext_lazy("Something went wrong on our side"),
    503: gettext_lazy("The table is out of reach for a moment"),
}


def problem_response(status: int, code: str, detail: str, headers: _Headers = None) -> JsonResponse:
    problem = {"title": HTTPStatus(status).phrase, "status": status, "code": code, "detail": detail}
    return JsonResponse(problem, status=status, content_type="application/problem+json", headers=headers)


def error_response(request: HttpRequest, status: int, code: str, detail: str, headers: _Headers = None) -> HttpResponse:
    note_refusal(request, code)
    if request.path.startswith(settings.API_PATH):
        return problem_response(status, code, detail, headers)
    if is_htmx(request):
        return HttpResponse(detail, status=status, content_type="text/plain; charset=utf-8", headers=headers)
    # Render without the request, so that the page works when the session or the database does not.
    heading = _HEADINGS.get(status, _("That request could not be used"))
    context = {"status": status, "heading": heading, "detail": detail, "form_page": _form_page(request)}
    return HttpResponse(render_to_string("error.html", context), status=status, headers=headers)


def _form_page(request: HttpRequest) -> str:
    """Return the page from which a form was posted, to link back to. The form's own address may not accept a GET."""
    referer = request.headers.get("Referer", "")
    is_ours = url_has_allowed_host_and_scheme(referer, request.headers.get("Host"))
    return referer if request.method == "POST" and is_ours else ""


def refusal_response(request: HttpRequest, refusal: RefusalError) -> HttpResponse:
    headers = {"Retry-After": str(refusal.retry_seconds)} if isinstance(refusal, BusyError) else None
    return error_response(request, refusal.status, refusal.code, refusal.detail, headers)


def too_large(request: HttpRequest) -> HttpResponse:
    detail = _("A request's body has at most %(most)s bytes.") % {"most": f"{most_body_bytes(request.path):,}"}
    if most_body_bytes(request.path) == settings.MAX_UPLOAD_BYTES:
        detail = _("That is more than 5 MB of shoes. Try them in parts.")
    return error_response(request, 413, "body_too_large", detail)


def too_many_uploads(request: HttpRequest) -> HttpResponse:
    detail = _("The site is busy with other large uploads. Try again shortly.")
    return error_response(request, 429, "too_many_uploads", detail, {"Retry-After": "10"})


def bad_request(request: HttpRequest, exception: Exception) -> HttpResponse:
    if isinstance(exception, RequestDataTooBig):
        return too_large(request)
    # When Django cannot save a session, it reports a bad request, even if the real cause is the database.
    if is_database_trouble(exception):
        return database_unavailable(request)
    detail = _("The request is not well formed.")
    if isinstance(exception, DisallowedHost):
        detail = _("This site is not set up for the address you used. Its operator can set GANBATE_URL to it.")
    elif isinstance(exception, TooManyFieldsSent):
        detail = _("A request has at most %(most)s fields.") % {"most": f"{settings.DATA_UPLOAD_MAX_NUMBER_FIELDS:,}"}
    return error_response(request, 400, "bad_request", detail)


def forbidden(request: HttpRequest, exception: Exception) -> HttpResponse:
    return error_response(request, 403, "forbidden", _("Your account may not do this."))


def csrf_failure(request: HttpRequest, reason: str = "") -> HttpResponse:
    detail = _("The page is out of date, or cookies are blocked. Please reload it and try again.")
    return error_response(request, 403, "stale_form", detail)


def not_found(request: HttpRequest, exception: Exception) -> HttpResponse:
    detail = _("Nothing is at this address, or it belongs to another player.")
    return error_response(request, 404, "not_found", detail)


def is_database_trouble(error: BaseException | None) -> bool:
    """Say whether the database is unreachable, full or read-only. Read-only PostgreSQL raises `InternalError`."""
    while error and not isinstance(error, OperationalError | InterfaceError | InternalError):
        error = error.__context__
    return error is not None


def database_unavailable(request: HttpRequest) -> HttpResponse:
    # After a failover the connection may lead to a read-only database. Close it, so that the next request reconnects.
    if not connection.in_atomic_block:
        connection.close()
    detail = _("The database cannot be reached, or cannot be written to. Nothing is half done. Try again shortly.")
    return error_response(request, 503, "database_unavailable", detail, {"Retry-After": "2"})


def server_error(request: HttpRequest) -> HttpResponse:
    if is_database_trouble(sys.exception()):
        return database_unavailable(request)
    detail = _("The fault is ours. A deal settles whole or not at all, so your Coins are as your history shows.")
    return error_response(request, 500, "server_error", detail)
