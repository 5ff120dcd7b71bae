"""What commands show in a terminal."""

import sys
from typing import NoReturn

from tqdm import tqdm


def progress_bar(label: str, total: int | None, unit: str) -> "tqdm[NoReturn]":
    """Return a progress bar on standard error. Outside a terminal, it prints only every two seconds."""
    watched = sys.stderr.isatty()
    return tqdm(
        desc=label,
        total=total,
        unit=unit,
        unit_scale=True,
        leave=False,
        delay=0 if watched else 2,
        mininterval=0.1 if watched else 2,
    )


def print_finding(finding: object) -> None:
    """Erase the progress bar and print a finding. Redrawing the bar is slow, so that is left to its next update."""
    if sys.stderr.isatty():
        sys.stderr.write("\r\x1b[K")
        sys.stderr.flush()
    print(finding)
