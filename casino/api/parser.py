"""JSON read strictly, with errors that name the cause."""

import json
import math
from typing import Any, NoReturn

from django.http import HttpRequest
from ninja.parser import Parser

from ganbate.refusals import RefusalError, excerpt
from ganbate.text import check_text, decode_text

MAX_DEPTH = 8
MAX_DIGITS = 20


class StrictParser(Parser):
    def parse_body(self, request: HttpRequest) -> dict[str, Any]:
        return read_json_object(request.body)


def read_json_object(raw: bytes) -> dict[str, Any]:
    text = decode_text(raw, "The body").removeprefix("\ufeff")
    try:
        body = json.loads(
            text, object_pairs_hook=_object, parse_int=_integer, parse_float=_float, parse_constant=_constant
        )
    except json.JSONDecodeError as error:
        raise RefusalError("invalid_json", f"The body is not JSON. {error}.") from None
    except RecursionError:
        raise _too_deep() from None
    _check_values(body, depth=1)
    if not isinstance(body, dict):
        raise RefusalError("invalid_json", "The body must be a JSON object.")
    return body


def _object(members: list[tuple[str, Any]]) -> dict[str, Any]:
    found: dict[str, Any] = {}
    for name, value in members:
        if check_text(name, "A field’s name") in found:
            raise RefusalError("invalid_json", f"The field {excerpt(name)} is given twice.")
        found[name] = value
    return found


def _integer(digits: str) -> int:
    if len(digits) > MAX_DIGITS:
        raise _too_large(digits)
    return int(digits)


def _float(digits: str) -> float:
    if math.isinf(number := float(digits)):
        raise _too_large(digits)
    return number


def _constant(word: str) -> NoReturn:
    raise RefusalError("invalid_json", f"{word} is not a JSON number.")


def _check_values(value: Any, *, depth: int, name: str = "") -> None:
    if isinstance(value, str):
        check_text(value, f"The field {excerpt(name)}" if name else "The body")
    elif isinstance(value, dict | list):
        if depth > MAX_DEPTH:
            raise _too_deep()
        for inner_name, inner in value.items() if isinstance(value, dict) else ((name, item) for item in value):
            _check_values(inner, depth=depth + 1, name=inner_name)


def _too_large(digits: str) -> RefusalError:
    return RefusalError("number_too_large", f"The number {excerpt(digits)} is too large.")


def _too_deep() -> RefusalError:
    return RefusalError("nested_too_deeply", f"The body is nested more than {MAX_DEPTH} levels deep.")
