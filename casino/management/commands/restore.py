import sys
from pathlib import Path
from typing import Any

from django.core.management import CommandError, CommandParser

from casino.operations.backups.going_back import return_to_release_of
from casino.operations.backups.rehearsing import rehearse
from casino.operations.backups.restoring import restore_backup
from ganbate.db.commands import DatabaseCommand
from ganbate.environment import with_home
from ganbate.text import counted


class Command(DatabaseCommand):
    help = "Load a backup into SQLite or PostgreSQL, and retire every active and next seed in it."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("file", type=Path)
        parser.add_argument("--replace", action="store_true", help="lose what the database holds now")
        parser.add_argument("--with-secret-key", action="store_true", help="replace the site's secret key too")
        parser.add_argument(
            "--going-back", action="store_true", help="leave the tables as the release that made the backup needs them"
        )
        parser.add_argument(
            "--rehearse", action="store_true", help="restore into a temporary folder, audit that, and delete it"
        )

    def handle(self, *args: Any, **options: Any) -> None:
        path = with_home(options["file"])
        if options["rehearse"]:
            if options["replace"] or options["with_secret_key"] or options["going_back"]:
                raise CommandError("--rehearse changes nothing, so it takes no other option.")
            if status := rehearse(path):
                sys.exit(status)
            self.stdout.write("The backup restores. The copy is deleted, and the site was not touched.")
            return
        restored = restore_backup(path, replace=options["replace"], with_secret_key=options["with_secret_key"])
        self.stdout.write(
            f"Restored {counted(restored.deals, 'deal')} of {counted(restored.players, 'player')}, "
            "and retired every active and next seed. `ganbate audit` checks the result."
        )
        for notice in restored.notices:
            self.stdout.write(notice)
        if options["going_back"]:
            return_to_release_of(path)
            self.stdout.write("The tables are those of the release that made the backup. Put that release back now.")
