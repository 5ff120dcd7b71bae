"""Ninja's errors as problem+json, and their place in the OpenAPI document."""

import re
from http import HTTPStatus
from typing import Any

from django.http import Http404, HttpRequest, HttpResponse
from ninja import NinjaAPI
from ninja.errors import AuthenticationError, HttpError, ValidationError

from casino.api.schemas.common import Problem
from ganbate.refusals import RefusalError, excerpt
from ganbate.web.errors import not_found, problem_response

_MAX_FAULTS_NAMED = 5
# When a field accepts several types, Pydantic adds the type's name to the error's path. This pattern finds it.
_UNION_MEMBER = re.compile(r"^(strategy|strategies\[\d+\]|seed)\.[\w-]+")


def documented(*statuses: int) -> dict[str, Any]:
    """Return a route's `openapi_extra`, which lists these error statuses and those that any route can give."""
    content = {"application/problem+json": {"schema": Problem.model_json_schema()}}
    possible = sorted({*statuses, 413, 422, 503})
    return {"responses": {each: {"description": HTTPStatus(each).phrase, "content": content} for each in possible}}


def answer_with_problems(api: NinjaAPI) -> None:
    @api.exception_handler(AuthenticationError)
    def unauthenticated(request: HttpRequest, error: AuthenticationError) -> HttpResponse:
        if "Authorization" in request.headers:
            detail = "The token is unknown or revoked, or not sent as “Authorization: Bearer <token>”."
        else:
            detail = "Send “Authorization: Bearer <token>”. POST /api/guests or /account gives you one."
        return problem_response(401, "unauthenticated", detail, {"WWW-Authenticate": "Bearer"})

    @api.exception_handler(ValidationError)
    def invalid(request: HttpRequest, error: ValidationError) -> HttpResponse:
        unknown = any(fault["type"] == "extra_forbidden" for fault in error.errors)
        detail = " ".join(_describe(fault) for fault in error.errors[:_MAX_FAULTS_NAMED])
        return problem_response(422, "unknown_field" if unknown else "invalid_field", detail)

    @api.exception_handler(HttpError)
    def unparsed(request: HttpRequest, error: HttpError) -> HttpResponse:
        # Ninja wraps whatever the parser raises in a 400 of its own.
        if isinstance(refusal := error.__cause__, RefusalError):
            return problem_response(refusal.status, refusal.code, refusal.detail)
        return problem_response(error.status_code, "bad_request", error.message)

    api.exception_handler(Http404)(not_found)


def _describe(fault: dict[str, Any]) -> str:
    source, *steps = fault["loc"]
    if source == "body":
        steps = steps[1:]  # The first step is only the name of the view's argument.
    path = "".join(f"[{step}]" if isinstance(step, int) else f".{step}" for step in steps).lstrip(".")
    path = _UNION_MEMBER.sub(r"\1", path)
    field = excerpt(path, 60) if path else "The body"
    if fault["type"] == "extra_forbidden":
        return f"{field} is not a field of this request."
    if fault["type"] == "missing":
        return f"{field} is missing."
    if fault["type"] == "model_type":
        return f"{field} should be a JSON object."
    return f"{field}: {fault['msg'].removeprefix('Input ')}."
