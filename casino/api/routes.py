"""The JSON API, on the same services as the pages."""

from typing import Any

from csp.constants import NONE, SELF, UNSAFE_INLINE
from csp.decorators import csp_update
from ninja import NinjaAPI, Router, Swagger
from ninja.openapi.schema import OpenAPISchema

from casino.api import backtests, document, fairness, history, play, players, rooms, simulations, strategies
from casino.api.parser import StrictParser
from casino.api.problems import answer_with_problems
from casino.api.requests import Bearer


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
    docs=Swagger(settings={"validatorUrl": None, "defaultModelsExpandDepth": 0, "syntaxHighlight": False}),
    # Swagger UI sets inline styles and draws its icons from data: addresses.
    docs_decorator=csp_update({"style-src": [SELF, UNSAFE_INLINE], "img-src": [SELF, "data:"], "frame-src": [NONE]}),
)
answer_with_problems(api)
for topic in (players, play, simulations, backtests, history, strategies, rooms, fairness):
    api.add_router("", _with_head(topic.router))
