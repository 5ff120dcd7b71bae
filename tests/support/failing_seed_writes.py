"""For `ganbate shell` on PostgreSQL: make each write of a live seed fail in three ways. It prints seeds and errors."""

from itertools import product
from unittest.mock import patch

from django.conf import settings
from django.core.management import call_command
from django.db import DatabaseError, connection

from casino.baccarat.tables.single_deck import TABLE as SINGLE_DECK
from casino.operations.backups.restoring import restore_backup
from casino.rooms.hosting import open_room
from casino.rooms.rounds import retire_room_seeds
from casino.settlement.new_players import set_up_player
from fairness.seed_pairs import rotate_seed_pair
from fairness.seeds import new_server_seed
from ganbate.db import setup

TRIGGER = (
    "CREATE FUNCTION fault() RETURNS trigger LANGUAGE plpgsql AS $$ BEGIN RAISE {error}; END $$; "
    "CREATE TRIGGER fault BEFORE INSERT OR UPDATE ON {{0}} FOR EACH ROW EXECUTE FUNCTION fault()"
)
FAULTS = {
    "ALTER TABLE {0} ADD CONSTRAINT fault CHECK (false) NOT VALID": "ALTER TABLE {0} DROP CONSTRAINT fault",
    TRIGGER.format(error="disk_full"): "DROP FUNCTION fault CASCADE",
    TRIGGER.format(error="query_canceled"): "DROP FUNCTION fault CASCADE",
}


def printed_seed():
    print("seed:", seed := new_server_seed())
    return seed


def rotate():
    rotate_seed_pair(player=player, client_seed="mine")


def restore():
    restore_backup(backup, replace=True, with_secret_key=False)


WRITES = [
    ("fairness_sealedseeds", set_up_player),
    ("fairness_sealedseeds", rotate),
    ("fairness_seedpair", rotate),
    ("fairness_sealedroundseed", retire_room_seeds),
    ("casino_round", retire_room_seeds),
    ("fairness_sealedseeds", restore),
    ("fairness_sealedroundseed", restore),
]

with (
    patch("fairness.seed_pairs.new_server_seed", printed_seed),
    patch("casino.rooms.rounds.new_server_seed", printed_seed),
):
    setup.migrate()
    player, backup = set_up_player(), settings.DATA_DIR / "backup"
    open_room(player=player, table=SINGLE_DECK)
    call_command("backup", backup)
    for (begin, end), (table, write) in product(FAULTS.items(), WRITES):
        connection.cursor().execute(begin.format(table))
        try:
            write()
        except DatabaseError as error:
            print(error)
        connection.cursor().execute(end.format(table))
