"""Reading the lines of an export, even if an editor or a shell has changed its encoding or line endings."""

import io
import json
from collections.abc import Iterator

# The limit is above the longest line that the site writes: an account's, with all its strategies and public deals.
MAX_LINE_CHARACTERS = 262_144
WHAT_TO_USE = "Use the JSON Lines export (.jsonl) from My deals or /api/export."

# These are the characters that JavaScript's trim() drops, so that both verifiers read the same lines.
_PADDING = " \t\n\v\f\xa0\u1680\u2028\u2029\u202f\u205f\u3000\ufeff" + "".join(map(chr, range(0x2000, 0x200B)))


class UnreadableError(Exception):
    """The file cannot be checked at all. The message names the cause."""


def read_lines(file: io.BufferedReader) -> Iterator[tuple[int, str]]:
    """Yield each line that is not blank, with its number as an editor shows it."""
    text = io.TextIOWrapper(file, encoding=json.detect_encoding(file.peek(4)))
    try:
        for number, line in enumerate(iter(lambda: text.readline(MAX_LINE_CHARACTERS + 1), ""), 1):
            if len(line) > MAX_LINE_CHARACTERS and not line.endswith("\n"):
                raise UnreadableError(f"Line {number} is longer than {MAX_LINE_CHARACTERS:,} characters. {WHAT_TO_USE}")
            if line := line.strip(_PADDING):
                yield number, line
    except UnicodeDecodeError:
        raise UnreadableError(f"This file is compressed, or not whole UTF-8 or UTF-16 text. {WHAT_TO_USE}") from None


def not_an_export(first_line: str) -> UnreadableError:
    if first_line.startswith(("{", "[")):
        cause = "This is JSON, but its first line is not a whole record of an export."
    elif first_line.startswith("<"):
        cause = "This is a web page, not an export."
    elif "server_seed_hash" in first_line:
        cause = "This is the CSV, which is for spreadsheets and cannot be verified."
    else:
        cause = "This is not a Ganbate export."
    return UnreadableError(f"{cause} {WHAT_TO_USE}")
