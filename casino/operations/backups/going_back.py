"""Going back to an earlier release: migrating a restored database back to the release that made its backup."""

from pathlib import Path

from django.contrib.sessions.models import Session
from django.db import connection
from django.db.migrations.executor import MigrationExecutor

from casino.operations.backups.files import read_rows
from ganbate.accounts.models import Player
from ganbate.accounts.sessions import stored_key
from ganbate.db.transactions import write_transaction

_HASHED_SESSION_KEYS = ("accounts", "0008_hashed_session_keys")


def return_to_release_of(backup: Path) -> None:
    """Undo each migration that the backup's release lacks. If this is interrupted, restore and run it again."""
    known = set(read_rows(backup, "SELECT app, name FROM django_migrations"))
    _put_name_keys_back(backup)
    executor = MigrationExecutor(connection)
    forwards = executor.migration_plan(executor.loader.graph.leaf_nodes(), clean_start=True)
    backwards = [(each, True) for each, _ in reversed(forwards) if (each.app_label, each.name) not in known]
    executor.migrate(targets=[], plan=backwards)
    if _HASHED_SESSION_KEYS not in known:
        _put_session_keys_back([key for (key,) in read_rows(backup, "SELECT session_key FROM django_session")])


def _put_name_keys_back(backup: Path) -> None:
    """Put back the lookup key of each name, because the backup's release may work it out differently."""
    theirs = dict(read_rows(backup, "SELECT username, name_key FROM accounts_player"))
    with write_transaction():
        for name, key in list(Player.objects.values_list("username", "name_key")):
            if theirs.get(name, key) != key and not Player.objects.filter(name_key=theirs[name]).exists():
                Player.objects.filter(username=name).update(name_key=theirs[name])


def _put_session_keys_back(keys: list[str]) -> None:
    """Put back the unhashed session keys that the old release needs. Sessions begun since the backup are ended."""
    with write_transaction():
        unknown = set(Session.objects.values_list("pk", flat=True)) - set(map(stored_key, keys))
        for hashed in unknown:
            Session.objects.filter(pk=hashed).delete()
        for key in keys:
            Session.objects.filter(pk=stored_key(key)).update(session_key=key)
