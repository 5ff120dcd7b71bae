"""The JSON API, on the same services as the pages."""

from typing import Any

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from ninja import NinjaAPI, Router, Swagger
from ninja.openapi.schema import OpenAPISchema

from casino.api import backtests, document, fairness, history, play, players, rooms, simulations, strategies
from casino.api.parser import StrictParser
from casino.api.problems import answer_with_problems
from casino.api.requests import Bearer


class _Docs(Swagger):
    def render_page(self, request: HttpRequest, api: NinjaAPI, **values: Any) -> HttpResponse:
        page = super().render_page(request, api, **values)
        # Swagger UI sets inline styles and draws its icons from data: addresses.
        allowed = "style-src 'self' 'unsafe-inline'; img-src 'self' data:; frame-src 'none'"
        page["Content-Security-Policy"] = f"{settings.CONTENT_SECURITY_POLICY}; {allowed}"
        return page


class _Api(NinjaAPI):
    def get_openapi_schema(self, **options: Any) -> OpenAPISchema:
        schema = super().get_openapi_schema(**options)
        document.finish(schema)
        return schema


def _with_head(router: Router) -> Router:
    """Let each GET answer HEAD too. The server leaves the body out."""
    for view in router.path_operations.values():
        for operation in view.operations:
            if "GET" in operation.methods:
                operation.methods = [*operation.methods, "HEAD"]
    return router


api = _Api(
    title="Ganbate",
    version="1",
    description="Play-money, provably fair baccarat. Every amount is whole cents, 100 to a Coin.",
    openapi_extra={"tags": [{"name": name, "description": text} for name, text in document.TAGS.items()]},
    urls_namespace="api",
    auth=Bearer(),
    parser=StrictParser(),
    docs=_Docs(settings={"validatorUrl": None, "defaultModelsExpandDepth": 0, "syntaxHighlight": False}),
)
answer_with_problems(api)
for topic in (players, play, simulations, backtests, history, strategies, rooms, fairness):
    api.add_router("", _with_head(topic.router))
