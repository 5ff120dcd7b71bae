from argparse import ArgumentTypeError
from pathlib import Path
from typing import Any

from django.core.management import CommandParser

from casino.operations.backups import series
from casino.operations.backups.taking import take_backup
from ganbate.db.commands import DatabaseCommand
from ganbate.db.setup import check_migrated, failing_in_one_line
from ganbate.environment import with_home


def _number_to_keep(text: str) -> int:
    if not (text.isascii() and text.isdigit() and int(text) >= 1):
        raise ArgumentTypeError(f"the number to keep is 1 or more, not {text!r}")
    return int(text)


class Command(DatabaseCommand):
    help = "Write the whole site to one new file, also while it runs. The file holds live seeds and the secret key."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("file", type=Path, help="the new file or, with --keep, a folder")
        parser.add_argument(
            "--keep",
            type=_number_to_keep,
            metavar="N",
            help="write a dated file in the folder, and then remove all but this site's newest N dated files there",
        )

    def handle(self, *args: Any, **options: Any) -> None:
        path, keep = with_home(options["file"]), options.get("keep")
        with failing_in_one_line(f"back up to {path}"):
            check_migrated()
            if keep:
                path = series.next_path(path)
            take_backup(path)
        size = f"{path.stat().st_size / 1e6:,.1f} MB"
        self.stdout.write(f"Backed up to {path} ({size}). Keep it secret: whoever reads it can foresee deals.")
        if keep:
            with failing_in_one_line("remove older backups"):
                for removed in series.remove_older(path, keep=keep):
                    self.stdout.write(f"Removed {removed}.")
