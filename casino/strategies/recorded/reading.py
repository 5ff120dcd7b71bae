"""Text into shoes. Whatever is not a result is either accounted for in the notes, asked about, or refused."""

import json
import re
from collections.abc import Generator
from io import StringIO
from itertools import islice, pairwise

from casino.strategies.recorded.columns import SAMPLE_LINES, find_columns
from casino.strategies.recorded.findings import MAX_BYTES, Findings, too_large, unreadable
from casino.strategies.recorded.lines import plain_results, stray_cause
from casino.strategies.recorded.notebook import Notebook
from casino.strategies.recorded.rows import Rows
from ganbate.i18n.words import gettext as _
from ganbate.refusals import RefusalError

_CHARACTERS_A_STEP = 20_000
# Unicode's own normalisation is not used, because it can make a text 18 times as long.
_TO_PLAIN = str.maketrans(
    {chr(code): chr(code - 0xFEE0) for code in range(0xFF01, 0xFF5F)}  # These are the full-width forms.
    | dict.fromkeys("\xa0\u2002\u2003\u2007\u2009\u202f\u3000", " ")
    | dict.fromkeys("\ufeff\u200b\u200c\u200d\u200e\u200f\u2060\xad\x1a", "")
    | dict.fromkeys("\v\f\x85\u2028\u2029", "\n")
)
_ROAD_CHARACTERS, _ROAD_STARTS_BY = 1000, 5
_CONTROL = re.compile("[\0-\x08\ud800-\udfff]")


def text_of_file(raw: bytes) -> str:
    """Return a file's text. It may be in UTF-8, or in the UTF-16 that Windows calls Unicode."""
    if len(raw) > MAX_BYTES:
        raise too_large()
    detail = _("This file is not text in UTF-8. Save it as “CSV UTF-8”, or open it and paste what it holds.")
    try:
        text = raw.decode(json.detect_encoding(raw))
    except UnicodeDecodeError:
        raise RefusalError("invalid_text", detail) from None
    if _CONTROL.search(text):
        raise RefusalError("invalid_text", detail)
    return text


def check_size(pasted: str) -> None:
    # A form sends each line break as two bytes, which is not the player's doing.
    if len(pasted.encode()) - pasted.count("\r\n") > MAX_BYTES:
        raise too_large()


def reading_steps(text: str, found: Findings) -> Generator[None, None, None]:
    """Read a text into `found`, in short steps."""
    pieces = []
    for start in range(0, len(text), _CHARACTERS_A_STEP):
        pieces.append(text[start : start + _CHARACTERS_A_STEP].translate(_TO_PLAIN))
        yield
    # Programs on Windows often double the first half of a line break, which is no blank line.
    lines = StringIO("".join(pieces).replace("\r\r\n", "\n"), newline=None)
    sample = [line.rstrip("\n") for line in islice(lines, SAMPLE_LINES)]
    lines.seek(0)
    _refuse_a_big_road(sample)
    if columns := find_columns(sample, found):
        yield from Rows(columns, found).read(lines)
    else:
        yield from Notebook(found).read(lines)
    if not found.shoes:
        if first := next(((number, line) for number, line in enumerate(sample, start=1) if line.strip()), None):
            raise unreadable(first[0], stray_cause(first[1].strip()))
        raise RefusalError("no_shoes", _("There are no shoes here. Paste some, or choose a file."))


def _refuse_a_big_road(sample: list[str]) -> None:
    """A spreadsheet may hold a Big Road, whose rows would pass for shoes."""
    rows = [re.split("[\t,;]", line[:_ROAD_CHARACTERS].rstrip("\t,; ")) for line in sample[:_ROAD_STARTS_BY]]
    for number, (top, below) in enumerate(pairwise(rows), start=1):
        # Its top row alternates, and under each winner there is the same one or a gap.
        heads = "".join(map(plain_results, top))
        is_below = all(each in ("", head) for head, each in zip(top, below, strict=False))
        if is_below and any(below) and "" in below and len(heads) > 2 and heads in "BP" * _ROAD_CHARACTERS:
            cause = _("This looks like a Big Road. Write each of its columns as a streak, such as B3 P1 B2.")
            raise unreadable(number, cause)
