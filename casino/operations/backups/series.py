"""A folder of dated backups, of which only the newest are kept."""

import re
import sqlite3
from datetime import UTC, datetime
from pathlib import Path

from casino.operations.backups.files import read_rows
from ganbate.environment import SetupError

_NAME = re.compile(r"ganbate-\d{8}T\d{6}\.\d{6}Z\.backup")
# Two backups are of the same site if any of these queries finds the same value in both. One query would not do, since
# the secret key can change and earlier releases stored no site id.
_MARKS = (
    "SELECT secret_key FROM ganbate_backup",
    "SELECT id FROM accounts_siteid",
    "SELECT public_id FROM accounts_player",
)


def next_path(folder: Path) -> Path:
    """Make the folder if need be, and name a new backup in it. The names sort by time."""
    if folder.exists() and not folder.is_dir():
        raise SetupError(f"{folder} is a file. With --keep, name a folder.")
    folder.mkdir(mode=0o700, exist_ok=True)
    return folder / f"ganbate-{datetime.now(UTC):%Y%m%dT%H%M%S.%f}Z.backup"


def remove_older(newest: Path, *, keep: int) -> list[Path]:
    """Remove this site's oldest backups until `keep` are left, counting `newest`. Return those removed."""
    if _values(newest, "PRAGMA quick_check") != {"ok"}:
        raise SetupError(f"{newest} is damaged, so no older backup was removed. Run `ganbate audit`.")
    marks = {statement: _values(newest, statement) for statement in _MARKS}
    older = sorted(path for path in newest.parent.iterdir() if path.name < newest.name and _is_ours(path, marks))
    surplus = older[: max(len(older) + 1 - keep, 0)]
    for path in surplus:
        path.unlink(missing_ok=True)
    return surplus


def _is_ours(path: Path, marks: dict[str, set[object]]) -> bool:
    """Return whether a file is a dated backup of this site. Another site may use the same folder."""
    if not _NAME.fullmatch(path.name) or path.is_symlink() or not path.is_file():
        return False
    return any(ours & _values(path, statement) for statement, ours in marks.items())


def _values(path: Path, statement: str) -> set[object]:
    """Return the values that a query finds in a file, or none if the file cannot be read."""
    try:
        return {value for (value,) in read_rows(path, statement)}
    except sqlite3.Error:
        return set()
