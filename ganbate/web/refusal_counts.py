"""Counting refused requests for /metrics, by error code."""

import json
from collections.abc import Callable

from django.conf import settings
from django.core.exceptions import MiddlewareNotUsed
from django.http import HttpRequest, HttpResponse

from ganbate import metrics

_CODE = "ganbate.refusal"


def note_refusal(request: HttpRequest, code: str) -> None:
    """Record the code of the refusal that a page is about to show, for `CountRefusals` to count."""
    request.META[_CODE] = code


class CountRefusals:
    def __init__(self, get_response: Callable[[HttpRequest], HttpResponse]) -> None:
        if not settings.METRICS_TOKEN:
            raise MiddlewareNotUsed
        self._get_response = get_response
        metrics.meters()  # Create the meters now, so that two threads cannot both create them later.

    def __call__(self, request: HttpRequest) -> HttpResponse:
        response = self._get_response(request)
        if response.status_code >= 400:
            is_api = request.path.startswith(settings.API_PATH)
            metrics.count_refusal("api" if is_api else "page", _code_of(request, response), response.status_code)
        return response


def _code_of(request: HttpRequest, response: HttpResponse) -> str:
    if response.get("Content-Type") == "application/problem+json" and response.content:
        return str(json.loads(response.content)["code"])
    unnamed = {404: "not_found", 422: "invalid_form"}.get(response.status_code, f"status_{response.status_code}")
    return str(request.META.get(_CODE, unnamed))
