"""Findings, which are the faults found in an export, and the helpers that word them."""

import json
import re
from typing import Any, NamedTuple, TypeGuard

from fairness.seeds import MAX_NONCE, is_standard_seed

_MAX_SHOWN = 80
_UUID = re.compile("[0-9a-f]{8}-[0-9a-f]{4}-[0-9a-f]{4}-[0-9a-f]{4}-[0-9a-f]{12}")

# A fault is a field's name and what is wrong with it.
Fault = tuple[str, str]


class Finding(NamedTuple):
    line: int
    nonce: int | None
    field: str
    problem: str

    def __str__(self) -> str:
        nonce = "" if self.nonce is None else f", nonce {self.nonce}"
        return f"line {self.line}{nonce}, {self.field}: {self.problem}"


class FieldError(Exception):
    """A field is so wrong that the rest of the deal cannot be checked."""

    def __init__(self, field: str, wanted: str, found: Any) -> None:
        self.fault = (field, should_be(wanted, found))


def is_count(value: object, most: int = MAX_NONCE) -> TypeGuard[int]:
    """Return whether a JSON value is a whole number in range. Python's True is an int, so the exact type is tested."""
    return type(value) is int and 0 <= value <= most


def is_hex(value: object) -> TypeGuard[str]:
    return type(value) is str and is_standard_seed(value)


def is_deal_id(value: object) -> TypeGuard[str]:
    return type(value) is str and _UUID.fullmatch(value) is not None


def should_be(wanted: str, found: Any) -> str:
    return f"is {_shown(found)}, should be {wanted}"


def should_equal(expected: Any, found: Any) -> str:
    return should_be(_shown(expected), found)


def _shown(value: Any) -> str:
    """Quote a value in ASCII, so that look-alike letters can be told apart and a file cannot control the terminal."""
    if value is None:
        return "missing"
    text = json.dumps(value, separators=(",", ":"))
    return text if len(text) <= _MAX_SHOWN else f"{text[:_MAX_SHOWN]}..."
