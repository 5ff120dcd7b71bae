import json

from django.db import models
from django.utils import timezone

from fairness.seeds import MAX_CLIENT_SEED_LENGTH
from ganbate.accounts.models import Player


class SeedPair(models.Model):
    """The public part of a seed pair. Its server seed is copied here only when it retires."""

    player = models.ForeignKey(Player, on_delete=models.CASCADE, related_name="seed_pairs")
    server_seed_hash = models.CharField("commitment", max_length=64, unique=True)
    next_server_seed_hash = models.CharField("next commitment", max_length=64, unique=True)
    client_seed = models.CharField(max_length=MAX_CLIENT_SEED_LENGTH)
    client_seed_by_server = models.BooleanField("client seed chosen by the server", default=False)
    nonce = models.BigIntegerField(default=0, help_text="The next deal’s nonce, and so the count of deals.")
    revealed_seed = models.CharField("server seed", max_length=64, blank=True)
    created_at = models.DateTimeField(default=timezone.now)
    retired_at = models.DateTimeField(null=True, blank=True)

    class Meta:
        constraints = [
            models.UniqueConstraint(
                fields=["player"], condition=models.Q(retired_at=None), name="one_active_pair_a_player"
            ),
            models.CheckConstraint(
                condition=models.Q(retired_at=None, revealed_seed="")
                | (models.Q(retired_at__isnull=False) & ~models.Q(revealed_seed="")),
                name="revealed_when_retired",
            ),
        ]

    def __str__(self) -> str:
        return f"{self.server_seed_hash[:12]}…"

    @property
    def evidence_json(self) -> str:
        """Return the seed pair as JSON for scripts. They cannot use the text shown, which a browser may translate."""
        hashes = {"commitment": self.server_seed_hash, "next": self.next_server_seed_hash}
        return json.dumps({**hashes, "clientSeed": self.client_seed, "nonce": self.nonce})


class SealedSeeds(models.Model):
    """A player's two unretired server seeds. Only `fairness.vault` and backups read or write this table.

    Django's admin can filter on any column that it can reach, which would let staff guess a seed piece by piece. So
    this model has no admin page and no reverse relation.
    """

    player = models.OneToOneField(Player, on_delete=models.CASCADE, primary_key=True, related_name="+")
    active_seed = models.CharField(max_length=64)
    next_seed = models.CharField(max_length=64)

    class Meta:
        default_permissions = ()


class SealedRoundSeed(models.Model):
    """The server seed of a room's round that is yet to be dealt. It is guarded as `SealedSeeds` is."""

    server_seed_hash = models.CharField(max_length=64, primary_key=True)
    seed = models.CharField(max_length=64)

    class Meta:
        default_permissions = ()


class Timeline(models.Model):
    """Identifies the PostgreSQL database in which the sealed seeds were made. See `fairness.timeline`."""

    id = models.SmallIntegerField(primary_key=True, default=1)
    name = models.CharField(max_length=64)

    class Meta:
        default_permissions = ()
