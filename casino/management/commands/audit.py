import sys
from typing import Any

from django.core.management import BaseCommand, CommandError
from django.db import DatabaseError, connection
from django.db.migrations.executor import MigrationExecutor

from casino.models import Deal
from casino.proofs.audit.players import AuditTally, audit_database
from casino.proofs.terminal import counted, print_finding, progress_bar
from ganbate.accounts.models import Player

FINDINGS, UNREADABLE = 1, 2


class Command(BaseCommand):
    help = "Check the whole database, also while the site runs. Exits 0 if clean, 1 on findings, 2 if unreadable."

    def handle(self, *args: Any, **options: Any) -> None:
        try:
            tally = _audit()
        except DatabaseError as error:
            cause = str(error).partition("\n")[0]
            raise CommandError(f"cannot read the database: {cause}", returncode=UNREADABLE) from None
        checked = f"{counted(tally.deals, 'deal')} of {counted(tally.players, 'player')}"
        if tally.findings:
            self.stdout.write(f"FAILED: {counted(tally.findings, 'finding')} in {checked}.")
            sys.exit(FINDINGS)
        self.stdout.write(f"Clean: {checked} audited.")


def _audit() -> AuditTally:
    migrations = MigrationExecutor(connection)
    # It does not migrate: a server may be running, and a mistyped folder must not come out clean.
    if migrations.migration_plan(migrations.loader.graph.leaf_nodes()):
        raise CommandError(
            "this database is new or out of date. Check GANBATE_DATA_DIR and DATABASE_URL, or run `ganbate migrate`.",
            returncode=UNREADABLE,
        )
    with progress_bar("Auditing", Player.objects.count() + Deal.objects.count(), " rows") as bar:
        return audit_database(print_finding, bar.update)
