"""Restoring a backup. Its seeds may have been revealed since, so none of them is ever dealt from again."""

import tempfile
from pathlib import Path
from typing import NamedTuple

from django.conf import settings
from django.core.exceptions import ObjectDoesNotExist
from django.db import DEFAULT_DB_ALIAS

from casino.backups import files
from casino.backups.copying import replace_rows
from casino.models import Deal
from fairness.pairs import retire_every_seed
from ganbate import environment, startup
from ganbate.accounts.models import Player
from ganbate.database import write_transaction
from ganbate.environment import SetupError


class Restored(NamedTuple):
    players: int
    deals: int
    # What the operator should know about the secret key, if anything.
    key_notice: str


def restore_backup(path: Path, *, replace: bool) -> Restored:
    """One transaction loads the rows and retires their seeds, so neither a crash nor a running site sees them live."""
    with tempfile.TemporaryDirectory(dir=settings.DATA_DIR, prefix="restore-") as folder:
        scratch = Path(folder, "backup")
        secret_key = files.copy_for_reading(path, scratch)
        startup.migrate()
        with files.attached(scratch), write_transaction():
            was_in_use = Player.objects.exists()
            if was_in_use and not replace:
                raise SetupError("this database has players. To lose all that it holds to the backup, add --replace.")
            replace_rows(source=files.ALIAS, target=DEFAULT_DB_ALIAS)
            try:
                retire_every_seed()
            except ObjectDoesNotExist:
                raise SetupError(f"{path} is damaged: a player in it lacks a seed or an active pair.") from None
            players, deals = Player.objects.count(), Deal.objects.count()
    return Restored(players, deals, _settle_key(secret_key, may_adopt=not was_in_use))


def _settle_key(key: str | None, *, may_adopt: bool) -> str:
    """A site in use keeps its own key, which may have been changed for a reason."""
    if key == settings.SECRET_KEY:
        return ""
    if key and may_adopt and not environment.variable("GANBATE_SECRET_KEY"):
        environment.replace_secret_key(settings.DATA_DIR, key)
        return "The data folder now has the backup's secret key. Restart any server that is running."
    return "Sessions, and so guests' Coins, need the secret key of the site that was backed up. This one may differ."
