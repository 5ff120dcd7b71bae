"""The middleware that every request passes through, whoever sent it."""

from collections.abc import Callable
from io import BytesIO
from urllib.parse import unquote_to_bytes

from django.conf import settings
from django.http import HttpRequest, HttpResponse, HttpResponsePermanentRedirect
from django.http.multipartparser import MultiPartParser
from django.urls import is_valid_path
from django.utils.deprecation import MiddlewareMixin
from django.utils.encoding import escape_uri_path
from django.utils.translation import gettext as _

from ganbate.refusals import RefusalError
from ganbate.text import check_text, decode_text
from ganbate.web.bodies import most_body_bytes
from ganbate.web.errors import error_response, refusal_response, too_large

Handler = Callable[[HttpRequest], HttpResponse]


class AdmitAnyHost(MiddlewareMixin):
    """Accept any Host for the health check and metrics, which monitors fetch by IP address. They hold no links."""

    def process_request(self, request: HttpRequest) -> None:
        if request.path in settings.ANY_HOST_PATHS:
            request.META["HTTP_HOST"] = "localhost"


class AddDefaultHeaders(MiddlewareMixin):
    def process_response(self, request: HttpRequest, response: HttpResponse) -> HttpResponse:
        response.headers.setdefault("Content-Security-Policy", settings.CONTENT_SECURITY_POLICY)
        # A page holds a balance and a one-time request key, so Back must fetch it again.
        response.headers.setdefault("Cache-Control", "no-store")
        return response


class RefuseLongBodies(MiddlewareMixin):
    """Apply each path's own limit. `ganbate serve` refuses a long body sooner, but another server may not."""

    def process_request(self, request: HttpRequest) -> HttpResponse | None:
        is_too_long = int(request.META.get("CONTENT_LENGTH") or 0) > most_body_bytes(request.path)
        return too_large(request) if is_too_long else None


class RefuseUnreadableText(MiddlewareMixin):
    """Refuses what is not UTF-8 text. Django would silently swap bad bytes for U+FFFD, and PostgreSQL takes no NUL."""

    def process_request(self, request: HttpRequest) -> HttpResponse | None:
        try:
            _check_request(request)
        except RefusalError as refusal:
            return refusal_response(request, refusal)
        return None


def _check_request(request: HttpRequest) -> None:
    charset = (request.content_params or {}).get("charset", "utf-8")
    if charset.lower() not in ("utf-8", "utf8", "us-ascii"):
        raise RefusalError("invalid_text", _("The request names a character set other than UTF-8."))
    check_text(request.path, _("The address"))
    check_text("".join(request.COOKIES.values()), _("A cookie"))
    decode_text(unquote_to_bytes(request.META.get("QUERY_STRING", "").encode("latin-1")), _("The address"))
    if request.path.startswith(settings.API_PATH):
        return  # The API reads every body as JSON, and its parser checks the text.
    if request.content_type == "application/x-www-form-urlencoded":
        decode_text(unquote_to_bytes(request.body), _("The form"))
    elif request.content_type == "multipart/form-data":
        _check_multipart_fields(request)


def _check_multipart_fields(request: HttpRequest) -> None:
    """Check the text fields, but not the files. Decoding as Latin-1 keeps the original bytes for the check."""
    fields, _files = MultiPartParser(request.META, BytesIO(request.body), [], "latin-1").parse()
    for name, values in fields.lists():
        check_text(name, _("The form"))
        for value in values:
            decode_text(value.encode("latin-1"), _("The form"))


class DropTrailingSlash(MiddlewareMixin):
    def process_request(self, request: HttpRequest) -> HttpResponse | None:
        path = request.path.rstrip("/")
        if path and path != request.path and not is_valid_path(request.path) and is_valid_path(path):
            query = request.META.get("QUERY_STRING", "")
            return HttpResponsePermanentRedirect(
                escape_uri_path(path) + (f"?{query}" if query else ""),
                preserve_request=request.method not in ("GET", "HEAD"),
            )
        return None


class ShowRefusals(MiddlewareMixin):
    """Turn a `RefusalError` that no view caught, or a bare 405, into an error response with a message."""

    def process_response(self, request: HttpRequest, response: HttpResponse) -> HttpResponse:
        if response.status_code == 405:
            detail = _("This address takes %(methods)s only.") % {"methods": response["Allow"]}
            return error_response(request, 405, "method_not_allowed", detail, {"Allow": response["Allow"]})
        return response

    def process_exception(self, request: HttpRequest, error: Exception) -> HttpResponse | None:
        return refusal_response(request, error) if isinstance(error, RefusalError) else None
