"""Restoring a backup. Its seeds may have been revealed since, so none of them is ever dealt from again."""

import tempfile
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from django.conf import settings
from django.core.exceptions import ObjectDoesNotExist
from django.db import DEFAULT_DB_ALIAS, connection

from casino.models import Deal
from casino.operations.backups import files
from casino.operations.backups.carrying import carry_over, read_decisions
from casino.operations.backups.copying import lock_tables, replace_rows
from casino.rooms.rounds import retire_room_seeds
from fairness.seed_pairs import retire_every_seed
from fairness.timeline import note_timeline
from ganbate import environment
from ganbate.accounts.models import Player, without_deleted
from ganbate.db import setup
from ganbate.db.transactions import write_transaction
from ganbate.environment import SetupError


class Restored(NamedTuple):
    players: int
    deals: int
    # The notices say what was carried over, and what the operator has yet to do.
    notices: list[str]


def restore_backup(path: Path, *, replace: bool, with_secret_key: bool) -> Restored:
    """Load a backup and retire its seeds. Both are one transaction, so that even a crash leaves no old seed in use."""
    with tempfile.TemporaryDirectory(dir=environment.make_folder(settings.DATA_DIR), prefix="restore-") as folder:
        scratch = Path(folder, "backup")
        secret_key = files.copy_for_reading(path, scratch)
        setup.migrate()
        with files.attached(scratch), write_transaction():
            was_in_use = Player.objects.exists()
            if was_in_use and not replace:
                raise SetupError(
                    f"{setup.database_name()} has players. To lose all it holds to the backup, add --replace."
                )
            # Lock before reading the decisions, or a break that began in between would be lost.
            lock_tables(DEFAULT_DB_ALIAS)
            decisions = read_decisions()
            replace_rows(source=files.ALIAS, target=DEFAULT_DB_ALIAS)
            try:
                retire_every_seed()
                retire_room_seeds()
            except ObjectDoesNotExist:
                raise SetupError(
                    f"{path} is damaged: a player or room in it lacks a seed or an active seed pair."
                ) from None
            note_timeline()
            carried = carry_over(decisions)
            # A site in use keeps its own key unless told otherwise: it may have been changed for a reason.
            notices = [carried, *_settle_key(secret_key, adopt=with_secret_key or not was_in_use), *_old_file_notices()]
            return Restored(Player.objects.count(), without_deleted(Deal.objects.all()).count(), notices)


def _settle_key(key: str, *, adopt: bool) -> Iterator[str]:
    if key == settings.SECRET_KEY:
        return
    differs = "This site's secret key is not the backup's, without which no guest can return."
    if not adopt:
        yield f"{differs} To take the backup's key, restore again with --with-secret-key before anyone plays."
        return
    environment.replace_secret_key(settings.DATA_DIR, key)
    if environment.variable("GANBATE_SECRET_KEY"):
        yield f"{differs} Set GANBATE_SECRET_KEY to the text of {settings.DATA_DIR / 'secret-key'}, and restart."
    else:
        yield "The data folder now has the backup's secret key. Restart any server that is running."


def _old_file_notices() -> Iterator[str]:
    old = settings.DATA_DIR / environment.SQLITE_FILE
    if connection.vendor != "sqlite" and old.exists():
        yield f"Move {old} away. Without DATABASE_URL it would be served, and its seeds may now be revealed here."
