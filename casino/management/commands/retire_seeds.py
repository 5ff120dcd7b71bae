from typing import Any

from casino.rooms.rounds import retire_room_seeds
from fairness.seed_pairs import retire_every_seed
from fairness.timeline import note_timeline
from ganbate.db.commands import DatabaseCommand
from ganbate.db.setup import check_migrated
from ganbate.text import counted


class Command(DatabaseCommand):
    help = "Retire every active and next seed: after a leak, or after putting back a copy of the database's files."

    def handle(self, *args: Any, **options: Any) -> None:
        check_migrated()
        players = retire_every_seed()
        self.stdout.write(f"Retired the active and next seeds of {counted(players, 'player')}.")
        if rooms := retire_room_seeds():
            self.stdout.write(f"Ended the open rounds of {counted(rooms, 'room')}, with nothing dealt.")
        note_timeline()
