"""The backup file. It holds the site's tables, and one more for the secret key that signs the site's sessions."""

import shutil
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from typing import Any

from django.conf import settings
from django.core.management import call_command
from django.db import DEFAULT_DB_ALIAS, connections
from django.db.migrations.loader import MigrationLoader

from ganbate.environment import SetupError

ALIAS = "backup"


@contextmanager
def attached(path: Path) -> Iterator[None]:
    """Open a scratch file as the database `ALIAS`, and migrate it to this release."""
    options = {"init_command": "PRAGMA synchronous=OFF; PRAGMA journal_mode=MEMORY"}
    config = {"ENGINE": "django.db.backends.sqlite3", "NAME": path, "OPTIONS": options}
    connections.settings[ALIAS] = connections.configure_settings({DEFAULT_DB_ALIAS: config})[DEFAULT_DB_ALIAS]
    try:
        loader = MigrationLoader(connections[ALIAS])
        if any(app in loader.migrated_apps for app, _ in loader.applied_migrations.keys() - loader.disk_migrations):
            raise SetupError("the backup was made by a later release. Upgrade first.")
        call_command("migrate", database=ALIAS, interactive=False, verbosity=0)
        yield
    finally:
        connections[ALIAS].close()
        del connections[ALIAS], connections.settings[ALIAS]


def add_secret_key(path: Path) -> None:
    with closing(sqlite3.connect(path, isolation_level=None)) as file:
        file.execute("CREATE TABLE ganbate_backup AS SELECT ? AS secret_key", [str(settings.SECRET_KEY)])


def read_rows(path: Path, statement: str) -> list[Any]:
    """Run a query on a backup, without changing the file."""
    with closing(sqlite3.connect(f"{path.absolute().as_uri()}?mode=ro&immutable=1", uri=True)) as file:
        return file.execute(statement).fetchall()


def copy_for_reading(path: Path, scratch: Path) -> str:
    """Copy a backup to a scratch file, and return its secret key. The original is not changed."""
    if not path.is_file():
        raise SetupError(f"there is no file {path}.")
    shutil.copyfile(path, scratch)
    try:
        with closing(sqlite3.connect(scratch)) as copy:
            if copy.execute("PRAGMA quick_check").fetchall() != [("ok",)]:
                raise SetupError(f"{path} is damaged.")
            # This also refuses a plain copy of a site's database, which may lack the rows in its write-ahead log.
            if not copy.execute("SELECT 1 FROM sqlite_master WHERE name = 'ganbate_backup'").fetchall():
                raise SetupError(f"{path} was not made by `ganbate backup`.")
            return str(copy.execute("SELECT secret_key FROM ganbate_backup").fetchone()[0])
    except sqlite3.Error as error:
        hint = " If it is compressed or encrypted, unpack it." if error.sqlite_errorname == "SQLITE_NOTADB" else ""
        raise SetupError(f"cannot read {path} as a backup: {error}.{hint}") from None
