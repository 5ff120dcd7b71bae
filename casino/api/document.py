"""Additions and corrections to the OpenAPI document that Ninja generates."""

from typing import Any

TAGS = {
    "Players": "Start here: a guest, its token and its Coins.",
    "Play": "Deals, runs and their odds.",
    "History": "Your past deals.",
    "Strategies": "Rules that you keep by name.",
    "Rooms": "Private tables with shared cards.",
    "Fairness": "Seeds, and checking deals against them.",
}
_RATE_HEADERS = {
    "RateLimit-Limit": "The most requests that this route's count allows.",
    "RateLimit-Remaining": "How many more it allows.",
    "RateLimit-Reset": "The seconds until the count is forgotten.",
}
_RETRY_HEADER = {"Retry-After": "The seconds to wait before trying again."}
_REPLAY_HEADER = {
    "Idempotent-Replayed": "`true` if this repeats the first answer to the `Idempotency-Key`. Otherwise absent."
}
_CHALLENGE_HEADER = {"WWW-Authenticate": "`Bearer`, which is how to send a token."}


def finish(document: dict[str, Any]) -> None:
    """Remove the HEAD operations, which repeat the GETs. Simplify the examples, and describe the response headers."""
    for operations in document["paths"].values():
        operations.pop("head", None)
        for operation in operations.values():
            for parameter in operation["parameters"]:
                # Swagger UI draws a list of examples as a menu with one entry, “example0”, so give a single example.
                if parameter.pop("examples", None):
                    parameter["example"] = parameter["schema"]["examples"][0]
            _describe_headers(operation)


def _describe_headers(operation: dict[str, Any]) -> None:
    answers = operation["responses"]

    def describe(status: int, headers: dict[str, str], kind: str) -> None:
        if status in answers:
            more = {name: {"description": text, "schema": {"type": kind}} for name, text in headers.items()}
            answers[status] = answers[status] | {"headers": answers[status].get("headers", {}) | more}

    if 429 in answers:
        describe(min(answers), _RATE_HEADERS, "integer")
    if any(parameter["name"] == "Idempotency-Key" for parameter in operation["parameters"]):
        describe(min(answers), _REPLAY_HEADER, "string")
    describe(401, _CHALLENGE_HEADER, "string")
    describe(429, _RATE_HEADERS | _RETRY_HEADER, "integer")
    describe(503, _RETRY_HEADER, "integer")
