"""Formatting each log event as one line, with anything that could be a seed, a token or a private link removed."""

import logging
import os
import re
import time
import traceback
from pathlib import PurePath

_SECRETS = re.compile(
    r"""[0-9a-fA-F]{32,}                    # Server seeds, whole or as a database cuts them short.
      | (?<![a-z0-9])[a-z0-9]{32}(?![a-z0-9])  # Session keys.
      | gnb_[\w-]+                          # API tokens.
      | (?<=/account/reset/)[^\s'"]+        # Reset links.
      | (?<=/rooms/)[^\s'"/]+               # Rooms' links.
      | (?:(?<=/deals/)|(?<=/report/))[^\s'"/]+  # Links to public deals and to runs' reports.
      | (?<=\?)[^\s'"=]+=[^\s'"]*           # Query strings.
      | (?<=://)[^\s/@]+(?=@)               # Names and passwords in URLs.
    """,
    re.VERBOSE,
)
_UNPRINTABLE = re.compile(r"[\x00-\x1f\x7f-\x9f\u2028\u2029]")
FRAMES_SHOWN = 8
# These are full paths, because the libraries may also be installed under a folder named ganbate.
_OUR_FOLDERS = tuple(f"{PurePath(__file__).parents[2] / name}{os.sep}" for name in ("ganbate", "casino", "fairness"))


class OneLine(logging.Formatter):
    def format(self, record: logging.LogRecord) -> str:
        event = record.getMessage().strip()
        if record.exc_info and record.exc_info[1]:
            event += f" | {_describe(record.exc_info[1])}"
        event = _UNPRINTABLE.sub(lambda found: ascii(found[0])[1:-1], _SECRETS.sub("[withheld]", event))
        moment = time.strftime("%Y-%m-%dT%H:%M:%SZ", time.gmtime(record.created))
        return f"{moment} {record.levelname} [{record.process}] {record.name}: {event}"


def _describe(error: BaseException) -> str:
    """Return an error's stack, innermost first, and only its first line, since PostgreSQL quotes rows after that."""
    frames = traceback.extract_tb(error.__traceback__)[::-1]
    ours = [frame for frame in frames[3:] if frame.filename.startswith(_OUR_FOLDERS)]
    shown = (frames[:3] + ours)[:FRAMES_SHOWN]
    places = " < ".join(f"{'/'.join(PurePath(frame.filename).parts[-2:])}:{frame.lineno}" for frame in shown)
    message = str(error).partition("\n")[0]
    return f"{type(error).__name__}: {message} | at {places}"
