"""Parsing one line of an export. A line that two JSON parsers could read differently is refused.

static/js/proof/verify/records.js must accept the same lines.
"""

import json
import math
import re
from itertools import accumulate
from typing import Any, NoReturn

_NOT_A_RECORD = "this line is not a whole JSON object"
_TWO_READINGS = "this line can be read in two ways: it repeats a name, or has a number that only rounds to a whole one"

# Parsers give up at different depths, so both verifiers stop at this one.
_MAX_DEPTH = 32
_TEXT = re.compile(r'"[^"\\]*(?:\\.[^"\\]*)*"')
_PLAINLY_WHOLE = re.compile(r"-?\d+\.0+")


class _TwoReadingsError(Exception):
    pass


def parse_record(line: str) -> dict[str, Any] | str:
    """Return the JSON object on a line, or else what is wrong with the line."""
    try:
        try:
            (record, end), problem = _decode_strictly(line), ""
        except _TwoReadingsError:
            (record, end), problem = _decode(line), _TWO_READINGS
    except (ValueError, RecursionError):
        return _NOT_A_RECORD
    if type(record) is not dict or end != len(line) or _is_too_deep(line):
        return _NOT_A_RECORD
    return problem or record


def _is_too_deep(line: str) -> bool:
    if line.count("{") + line.count("[") <= _MAX_DEPTH:
        return False
    return max(accumulate((mark in "{[") - (mark in "]}") for mark in _TEXT.sub("", line))) > _MAX_DEPTH


def _read_object(members: list[tuple[str, Any]]) -> dict[str, Any]:
    if len(fields := dict(members)) < len(members):
        raise _TwoReadingsError
    return fields


def _read_float(text: str) -> float:
    """Read 100.0 as 100, as JavaScript does. Refuse 1e2, and a fraction that a float would round to a whole number."""
    number = float(text)
    if math.isfinite(number) and not number.is_integer():
        return number
    if math.isinf(number) or not _PLAINLY_WHOLE.fullmatch(text):
        raise _TwoReadingsError
    return int(number)


def _refuse_constant(name: str) -> NoReturn:
    raise ValueError(name)


_decode = json.JSONDecoder(parse_constant=_refuse_constant).raw_decode
_decode_strictly = json.JSONDecoder(
    object_pairs_hook=_read_object, parse_float=_read_float, parse_constant=_refuse_constant
).raw_decode
