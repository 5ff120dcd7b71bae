"""Private rooms, their members, and the rounds on which they bet together."""

import uuid
from datetime import datetime, timedelta
from enum import StrEnum
from functools import cached_property
from typing import TypedDict

from django.db import models
from django.urls import reverse
from django.utils import timezone

from casino.baccarat.shoe import ShoeState
from casino.baccarat.spots import Spot
from casino.baccarat.table import Table
from casino.baccarat.tableau import Hands, play_hands
from casino.baccarat.tables import TABLES
from casino.baccarat.wagers import Wager
from casino.models.deals import table_choices, verifier_url
from casino.models.shoes import DealtFromShoe
from ganbate.accounts.models import Player

# If the server's clock is set back, an open round could wait for hours. So a round that is due further ahead than this,
# which covers the longest betting time and a screen's showing of the round before, is dealt at once.
LONGEST_WAIT = timedelta(minutes=2)
# A page may send its share just as betting closes, so a round with a missing share waits this much longer.
WAIT_FOR_SHARES = timedelta(seconds=3)
AWAY_AFTER = timedelta(seconds=10)


class Room(models.Model):
    """A private table. Lock its row before changing its members, rounds or bets, and before locking any wallet."""

    public_id = models.UUIDField(default=uuid.uuid4, help_text="It outlasts a replaced link.")
    code = models.CharField(max_length=32, unique=True)
    join_code = models.CharField(max_length=8, unique=True, null=True, blank=True, help_text="Typed at /join.")
    join_until = models.DateTimeField(null=True, help_text="When the short code expires.")
    table = models.CharField(max_length=24, choices=table_choices)
    betting_seconds = models.SmallIntegerField()
    version = models.BigIntegerField(default=0, help_text="Every change raises it.")
    created_at = models.DateTimeField(default=timezone.now)
    active_at = models.DateTimeField("last used", default=timezone.now)
    closed_at = models.DateTimeField(null=True)
    seeds_retired_at = models.DateTimeField(null=True, help_text="By a restore, after which numbers may repeat.")
    last_tournament = models.IntegerField(null=True, help_text="Its number. Null if there has been none.")
    follows_screen = models.BooleanField(null=True, help_text="Whether a screen sets the pace. Null until chosen.")
    screen_key = models.CharField(max_length=16, blank=True, help_text="The leading screen's socket.")
    screen_heard_at = models.DateTimeField(null=True, help_text="When that screen was last in sight.")
    showing_until = models.DateTimeField(null=True, help_text="The time limit of the round that it is showing.")
    squeezers = models.JSONField(default=dict, help_text="The seat that squeezes each hand of that round.")

    def __str__(self) -> str:
        return f"Room {self.pk}"

    def get_absolute_url(self) -> str:
        return reverse("room", args=[self.code])

    @property
    def table_definition(self) -> Table:
        return TABLES[self.table]


class Unseated(models.TextChoices):
    LEFT = "left"
    LEFT_OUT = "left_out"
    REMOVED = "removed"
    SEEDS_RETIRED = "seeds_retired"


class Member(models.Model):
    """A player who made a room or has sat in it. The row stays after they leave their seat, to keep their net."""

    room = models.ForeignKey(Room, on_delete=models.CASCADE, related_name="members", db_index=False)
    player = models.ForeignKey(Player, on_delete=models.CASCADE, related_name="memberships")
    name = models.CharField(max_length=32, blank=True, help_text="For this room. Blank until they first sit.")
    former_names = models.JSONField(default=list, help_text="[last round under it, name] each, oldest first.")
    seat = models.SmallIntegerField(null=True, help_text="From 1.")
    unseated = models.CharField(
        max_length=16, choices=Unseated, blank=True, help_text="Why they must sit down again to play."
    )
    heard_at = models.DateTimeField(null=True, help_text="When they were last in touch. Null once their page hides.")
    is_host = models.BooleanField(default=False)
    share_hash = models.CharField(max_length=64, blank=True, help_text="Their commitment for the next roster.")
    net_cents = models.BigIntegerField(default=0)
    last_own_round = models.BigIntegerField(null=True, help_text="The last dealt round in which they had wagers.")
    old_codes = models.JSONField(default=list, help_text="Links replaced while they sat, which still work for them.")

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["room", "player"], name="one_member_a_player"),
            models.UniqueConstraint(fields=["room", "seat"], name="one_member_a_seat"),
        ]
        default_permissions = ()

    def name_in(self, round_number: int) -> str:
        return next((str(name) for last, name in self.former_names if round_number <= last), self.name)

    def is_away(self, now: datetime) -> bool:
        """Say whether to leave them off a new roster: they have not been heard from lately, or must sit down again."""
        return bool(self.unseated) or not self.heard_at or abs(now - self.heard_at) >= AWAY_AFTER


class RosterEntry(TypedDict):
    seat: int
    # This is the `Member`'s primary key. It is not a foreign key, because a round is kept after its members are gone.
    member: int
    share_hash: str
    share: str | None


class TournamentHand(TypedDict):
    # This is the tournament's number in its room.
    number: int
    # Hands count from 1. This becomes None if the round ends without being a hand, as when it has no cards.
    hand: int | None
    # In the last hand, each seat sees only its own wagers until the cards come.
    secret: bool


class RoundState(StrEnum):
    WAITING = "waiting"
    BETTING = "betting"
    DEALT = "dealt"


class Round(DealtFromShoe):
    """One deal in a room. It holds all that proves its cards, and nothing that names a player."""

    room = models.ForeignKey(Room, on_delete=models.SET_NULL, related_name="rounds", db_index=False, null=True)
    number = models.BigIntegerField()
    table = models.CharField(max_length=24, choices=table_choices)
    server_seed_hash = models.CharField("commitment", max_length=64)
    roster = models.JSONField(default=list, help_text="A `RosterEntry` for each seat, in order.")
    closes_at = models.DateTimeField(null=True, help_text="Set by the first wager.")
    dealt_at = models.DateTimeField(null=True)
    server_seed = models.CharField(max_length=64, blank=True, help_text="Blank until dealt.")
    client_seed = models.CharField(max_length=64, blank=True, help_text="Blank unless a share arrived.")
    cards = models.JSONField(default=list, help_text="All six, in the order drawn, or none if no share arrived.")
    tournament = models.JSONField(null=True, help_text="A `TournamentHand`, if it is played for chips.")
    chip_wagers = models.JSONField(
        null=True, help_text="By seat, [spot, stake, payout] for each wager of chips played."
    )

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["room", "number"], name="one_round_a_number"),
            models.UniqueConstraint(fields=["room"], condition=models.Q(dealt_at=None), name="one_open_round_a_room"),
            models.CheckConstraint(
                condition=models.Q(dealt_at__isnull=False) | models.Q(server_seed=""), name="revealed_when_dealt"
            ),
        ]
        indexes = [
            models.Index(fields=["closes_at"], condition=models.Q(dealt_at=None), name="open_rounds"),
            models.Index(fields=["server_seed_hash"], name="rounds_by_commitment"),
        ]
        default_permissions = ()

    @property
    def table_definition(self) -> Table:
        return TABLES[self.table]

    @property
    def state(self) -> RoundState:
        if self.dealt_at:
            return RoundState.DEALT
        return RoundState.BETTING if self.closes_at else RoundState.WAITING

    @property
    def due_at(self) -> datetime | None:
        """When the round will be dealt, unless every seat is ready sooner. It is None unless betting is under way."""
        if self.dealt_at or not self.closes_at:
            return None
        return self.closes_at if all(entry["share"] for entry in self.roster) else self.closes_at + WAIT_FOR_SHARES

    @property
    def is_due(self) -> bool:
        due_at = self.due_at
        return due_at is not None and not timedelta(0) < due_at - timezone.now() <= LONGEST_WAIT

    @property
    def clock_has_run_out(self) -> bool:
        return self.closes_at is not None and self.closes_at <= timezone.now()

    @property
    def has_secret_bets(self) -> bool:
        """Whether each seat sees only its own wagers. With no cards they stay secret, as the hand is played again."""
        return bool(self.tournament and self.tournament["secret"] and not self.cards)

    @cached_property
    def hands(self) -> Hands:
        return play_hands(self.cards)

    @property
    def next_shoe(self) -> ShoeState | None:
        """The shoe before the following round. A round with no cards leaves it as it was."""
        return self.table_definition.shoe.after(self.shoe, self.hands) if self.shoe and self.cards else self.shoe

    @property
    def verify_url(self) -> str | None:
        if not self.cards:
            return None
        return verifier_url(
            self.table, self.server_seed, self.client_seed, self.number, self.server_seed_hash, self.unseen
        )

    def entry_of(self, member: Member) -> RosterEntry | None:
        return next((entry for entry in self.roster if entry["member"] == member.pk), None)


class Bet(models.Model):
    """One seat's wagers and readiness in one round. No Coins move until the round is dealt."""

    round = models.ForeignKey(Round, on_delete=models.CASCADE, related_name="bets", db_index=False)
    player = models.ForeignKey(Player, on_delete=models.CASCADE, related_name="+", db_index=False)
    seat = models.SmallIntegerField()
    stakes_cents = models.JSONField(default=list, help_text="[spot, stake in cents] each.")
    ready = models.BooleanField(default=False)
    by_program = models.BooleanField(default=False, help_text="Whether the wagers came through the API.")
    spent_share_hash = models.CharField(max_length=64, blank=True, help_text="Set when the share arrives.")
    dropped = models.CharField(max_length=24, blank=True, help_text="Why the wagers were not played.")

    class Meta:
        constraints = [models.UniqueConstraint(fields=["round", "seat"], name="one_bet_a_seat")]
        indexes = [models.Index(fields=["player", "spent_share_hash"], name="bets_by_spent_share")]
        default_permissions = ()

    @property
    def wagers(self) -> list[Wager]:
        return [Wager(Spot(spot), stake_cents) for spot, stake_cents in self.stakes_cents]
