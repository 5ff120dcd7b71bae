"""Taking a backup. It is a snapshot of one moment, and deals go on while it is taken."""

import os
import tempfile
from pathlib import Path

from django.db import DEFAULT_DB_ALIAS, connection, transaction

from casino.operations.backups import files
from casino.operations.backups.copying import replace_rows
from ganbate.db.transactions import read_snapshot
from ganbate.environment import SetupError


def take_backup(path: Path) -> None:
    """Write a backup to `path`. The file appears whole or not at all, and only its owner can read it."""
    if path.exists():
        raise SetupError(f"{path} is already there. Name a new file.")
    with tempfile.TemporaryDirectory(dir=path.parent, prefix=".ganbate-backup-") as folder:
        draft = Path(folder, "draft")
        draft.touch(0o600)
        if connection.vendor == "sqlite":
            with connection.cursor() as cursor:
                cursor.execute("VACUUM INTO %s", [str(draft)])
        else:
            with files.attached(draft), transaction.atomic(files.ALIAS), read_snapshot():
                replace_rows(source=DEFAULT_DB_ALIAS, target=files.ALIAS)
        files.add_secret_key(draft)
        _sync(draft)
        draft.rename(path)
    _sync(path.parent)


def _sync(path: Path) -> None:
    descriptor = os.open(path, os.O_RDONLY)
    try:
        os.fsync(descriptor)
    finally:
        os.close(descriptor)
