"""A room's tournaments, which are played for chips and move no Coins."""

from typing import TypedDict

from django.db import models
from django.utils import timezone

from casino.baccarat.table import Table
from casino.baccarat.tables import TABLES
from casino.models.deals import table_choices
from casino.models.rooms import Member, Room, TournamentHand


class Entrant(TypedDict):
    seat: int
    # This is the `Member`'s primary key. It is not a foreign key, because a place is kept after its player is deleted.
    member: int
    chips_cents: int


class Tournament(models.Model):
    """A run of a room's rounds. It changes only under the room's lock, and holds nothing that names a player."""

    room = models.ForeignKey(Room, on_delete=models.CASCADE, related_name="tournaments", db_index=False)
    number = models.IntegerField(help_text="From 1.")
    table = models.CharField(max_length=24, choices=table_choices)
    hands = models.SmallIntegerField()
    played = models.SmallIntegerField(default=0)
    entrants = models.JSONField(help_text="An `Entrant` for each seat, in order.")
    first_round = models.BigIntegerField()
    last_round = models.BigIntegerField(null=True, help_text="Null until it has finished.")
    started_at = models.DateTimeField(default=timezone.now)
    paused_at = models.DateTimeField(null=True)
    ended_early = models.BooleanField(default=False, help_text="If it has not finished, it does with the open round.")

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["room", "number"], name="one_tournament_a_number"),
            models.UniqueConstraint(fields=["room"], condition=models.Q(last_round=None), name="one_tournament_a_time"),
        ]
        default_permissions = ()

    @property
    def table_definition(self) -> Table:
        return TABLES[self.table]

    @property
    def is_finished(self) -> bool:
        return self.last_round is not None

    @property
    def next_hand(self) -> TournamentHand:
        """The label of the round that is to be its next hand."""
        return {"number": self.number, "hand": self.played + 1, "secret": self.played + 1 == self.hands}

    def entrant_of(self, member: Member | None) -> Entrant | None:
        return next((each for each in self.entrants if member and each["member"] == member.pk), None)

    def chips_of(self, member: Member) -> int:
        entrant = self.entrant_of(member)
        return entrant["chips_cents"] if entrant else 0
