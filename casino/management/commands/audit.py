import sys
from typing import Any

from django.core.management import CommandError

from casino.models import Deal, Room
from casino.operations.audit.players import audit_database
from ganbate.accounts.models import Player, without_deleted
from ganbate.db.commands import DatabaseCommand
from ganbate.db.setup import check_migrated, database_name, failing_in_one_line
from ganbate.environment import SetupError
from ganbate.management.terminal import print_finding, progress_bar
from ganbate.text import counted

FINDINGS, UNREADABLE = 1, 2


class Command(DatabaseCommand):
    help = "Check the whole database, also while the site runs. Exits 0 if clean, 1 on findings, 2 if unreadable."

    def handle(self, *args: Any, **options: Any) -> None:
        try:
            with failing_in_one_line("read the database"):
                check_migrated()
                rows = Player.objects.count() + without_deleted(Deal.objects.all()).count() + Room.objects.count()
                with progress_bar("Auditing", rows, " rows") as bar:
                    tally = audit_database(print_finding, bar.update)
        except SetupError as error:
            raise CommandError(error, returncode=UNREADABLE) from None
        checked = f"{counted(tally.deals, 'deal')} of {counted(tally.players, 'player')}"
        if tally.findings:
            self.stdout.write(f"FAILED: {counted(tally.findings, 'finding')} in {checked}.")
            self.stderr.write(f"Used {database_name()}.")
            sys.exit(FINDINGS)
        self.stdout.write(f"Clean: {checked} audited.")
