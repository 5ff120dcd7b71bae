"""Settled deals, and the rows that belong to a deal or a table."""

import secrets
import uuid
from datetime import datetime
from functools import cached_property

from django.db import models
from django.urls import reverse
from django.utils import timezone

from casino.baccarat.payouts import PaidWager
from casino.baccarat.spots import Spot
from casino.baccarat.table import Table
from casino.baccarat.tableau import Hands, Winner, play_hands
from casino.baccarat.tables import TABLES
from casino.baccarat.verdict import Result, Verdict
from casino.models.shoes import DealtFromShoe
from fairness.models import SeedPair
from ganbate.accounts.models import Player

IN_A_ROOM = models.Q(round__isnull=False)
FROM_OWN_SHOE = models.Q(round=None, shoe_number__isnull=False)


def table_choices() -> list[tuple[str, str]]:
    return [(table.slug, table.label) for table in TABLES.values()]


def new_deal_id(now: datetime) -> uuid.UUID:
    """Return a version 7 UUID. It starts with the time, so new deals go at the end of the index, which is faster."""
    random_bits = secrets.randbits(80) & ~(0xF << 76 | 0x3 << 62)
    return uuid.UUID(int=int(now.timestamp() * 1000) << 80 | 0x7 << 76 | 0x2 << 62 | random_bits)


def verifier_url(
    table: str, server_seed: str, client_seed: str, nonce: int, server_seed_hash: str, unseen: str | None = None
) -> str:
    seeds = {"server_seed": server_seed, "client_seed": client_seed, "nonce": nonce}
    query = {"game": "baccarat", "table": table, **seeds, "server_seed_hash": server_seed_hash}
    return reverse("verify", query=query | ({"unseen": unseen} if unseen else {}))


class Deal(DealtFromShoe):
    """A settled deal. Written once, by `casino.settlement.paying`, and never changed.

    It comes from its player's own seed pair, or else from a room's round.
    """

    public_id = models.UUIDField("id", unique=True)
    player = models.ForeignKey(Player, on_delete=models.CASCADE, related_name="deals", db_index=False)
    pair = models.ForeignKey(SeedPair, on_delete=models.CASCADE, related_name="deals", db_index=False, null=True)
    round = models.ForeignKey("Round", on_delete=models.DO_NOTHING, related_name="+", db_index=False, null=True)
    seat = models.SmallIntegerField(null=True, help_text="In a room.")
    nonce = models.BigIntegerField(help_text="In a room, the round's number.")
    table = models.CharField(max_length=24, choices=table_choices)
    cards = models.JSONField(help_text="All six, in the order drawn.")
    winner = models.CharField(max_length=6, choices=[(winner.value, winner.title()) for winner in Winner])
    # Wagers are only ever read with their deal, so storing them here saves a table and an insert.
    wagers = models.JSONField(help_text="[spot, stake in cents, payout in cents before the rebate] each.")
    stake_cents = models.BigIntegerField()
    payout_cents = models.BigIntegerField(help_text="With the rebate.")
    rebated = models.BooleanField()
    result = models.CharField(max_length=4, choices=[(result.value, result.title()) for result in Result])
    balance_cents = models.BigIntegerField(help_text="After this deal.")
    created_at = models.DateTimeField()

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["pair", "nonce"], name="one_deal_a_nonce"),
            models.UniqueConstraint(fields=["round", "seat"], condition=IN_A_ROOM, name="one_deal_a_seat"),
            models.UniqueConstraint(
                fields=["player", "table", "shoe_number", "shoe_hand"], condition=FROM_OWN_SHOE, name="one_deal_a_hand"
            ),
            models.CheckConstraint(
                condition=(IN_A_ROOM & models.Q(pair=None)) | models.Q(round=None, pair__isnull=False),
                name="from_a_pair_or_a_round",
            ),
        ]
        indexes = [
            models.Index(fields=["player", "id"], name="deals_by_player"),
            models.Index(fields=["player", "created_at", "id"], name="deals_by_player_and_time"),
            models.Index(fields=["player", "table", "id"], name="deals_by_player_and_table"),
            models.Index(fields=["player", "id"], condition=IN_A_ROOM, name="room_deals_by_player"),
        ]

    def __str__(self) -> str:
        return f"Deal {self.public_id}"

    def get_absolute_url(self) -> str:
        return reverse("bet", args=[self.public_id])

    @property
    def table_definition(self) -> Table:
        return TABLES[self.table]

    @cached_property
    def hands(self) -> Hands:
        return play_hands(self.cards)

    @cached_property
    def verdict(self) -> Verdict:
        """What the deal staked and paid. The `wagers` column stores each `PaidWager` as a list of its fields."""
        wagers = tuple(PaidWager(Spot(spot), stake, payout) for spot, stake, payout in self.wagers)
        return Verdict(Winner(self.winner), wagers, self.rebated)

    @property
    def seed_pair(self) -> SeedPair:
        """The deal's seed pair, from the `pair` column. A room's deal has none, and raises an error."""
        if self.pair is None:
            raise SeedPair.DoesNotExist("A room's deal has no seed pair.")
        return self.pair

    @property
    def verify_url(self) -> str | None:
        """The verifier's page for this deal, or None until its seed pair is retired."""
        if self.round:
            return self.round.verify_url
        seed_pair = self.seed_pair
        if not seed_pair.retired_at:
            return None
        return verifier_url(
            self.table,
            seed_pair.revealed_seed,
            seed_pair.client_seed,
            self.nonce,
            seed_pair.server_seed_hash,
            self.unseen,
        )


def seed_pair_deals(player: Player) -> models.QuerySet[Deal]:
    """Return the deals that a player has played alone, which are all but those in rooms."""
    return player.deals.filter(pair__isnull=False)


def room_deals() -> models.QuerySet[Deal]:
    return Deal.objects.filter(IN_A_ROOM)


class PublicDeal(models.Model):
    """A deal that its player has made public. Taking it back deletes the row, and with it the token."""

    # With a cascade, Django would load every deal in order to delete it. None is needed, because a deal is deleted only
    # with its player, and that deletes this row too.
    deal = models.OneToOneField(Deal, on_delete=models.DO_NOTHING, primary_key=True, related_name="public")
    player = models.ForeignKey(Player, on_delete=models.CASCADE, related_name="public_deals")
    token = models.CharField(max_length=32, unique=True)
    created_at = models.DateTimeField(default=timezone.now)

    class Meta:
        default_permissions = ()

    def get_absolute_url(self) -> str:
        return reverse("public-deal", args=[self.token])


class Receipt(models.Model):
    """What a request key settled, so that the same request can be answered again."""

    player = models.ForeignKey(Player, on_delete=models.CASCADE, related_name="+", db_index=False)
    key = models.CharField(max_length=255)
    fingerprint = models.CharField(max_length=32, help_text="A hash of what was asked.")
    pair = models.ForeignKey(SeedPair, on_delete=models.CASCADE, related_name="+")
    first_nonce = models.BigIntegerField()
    deal_count = models.IntegerField()
    stopped = models.CharField(max_length=24, blank=True, help_text="Why a run ended.")

    class Meta:
        constraints = [models.UniqueConstraint(fields=["player", "key"], name="one_receipt_a_key")]
        default_permissions = ()


class ClosedTable(models.Model):
    """A table that staff have closed. An open table has no row."""

    table = models.CharField(max_length=24, choices=table_choices, primary_key=True)

    class Meta:
        default_permissions = ()


class RoadsClearing(models.Model):
    """The last deal before a player cleared a table's roads. Pages show only the beads of later deals."""

    player = models.ForeignKey(Player, on_delete=models.CASCADE, related_name="+", db_index=False)
    table = models.CharField(max_length=24, choices=table_choices)
    last_deal_pk = models.BigIntegerField()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["player", "table"], name="one_clearing_a_table")]
        default_permissions = ()
