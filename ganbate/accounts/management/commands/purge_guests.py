from typing import Any

from ganbate.accounts.form_keys import expired_keys
from ganbate.accounts.players import GUESTS_KEPT_DAYS, purge_idle_guests
from ganbate.accounts.sessions import SessionStore
from ganbate.db.chores import delete_in_steps
from ganbate.db.commands import DatabaseCommand
from ganbate.db.setup import check_migrated


class Command(DatabaseCommand):
    help = f"Remove guests not seen for {GUESTS_KEPT_DAYS} days, with all their deals, and expired sessions."

    def handle(self, *args: Any, **options: Any) -> None:
        check_migrated()
        self.stdout.write(f"Guests purged: {purge_idle_guests():,}")
        SessionStore.clear_expired()
        delete_in_steps(expired_keys())
