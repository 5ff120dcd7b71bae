import unicodedata
import uuid
from datetime import UTC, datetime
from typing import Any, ClassVar, TypeVar

from django.contrib.auth.models import AbstractUser, UserManager
from django.db import models
from django.db.models.functions import Lower
from django.utils import timezone
from django.utils.crypto import salted_hmac
from django.utils.translation import gettext, gettext_lazy, gettext_noop, pgettext_lazy

from ganbate.accounts.names import MAX_KEY_LENGTH, MAX_NAME_LENGTH, name_key, tidy_name

STARTING_CENTS = 10_000_00
TOP_UP_BELOW_CENTS = 1_000_00
# Translators: The label of an API token that was given none.
UNNAMED_TOKEN = gettext_noop("Unnamed")

Row = TypeVar("Row", bound=models.Model)
_ANY_TIME = datetime(1970, 1, 1, tzinfo=UTC), datetime(9000, 1, 1, tzinfo=UTC)


class PlayerManager(UserManager["Player"]):
    def get_queryset(self) -> models.QuerySet["Player"]:
        """Leave out deleted players, whose rows wait for `ganbate.accounts.removal`."""
        return super().get_queryset().filter(deleted_at=None)

    def get_by_natural_key(self, username: str | None) -> "Player":
        # Older accounts were keyed by a simpler rule. Where two of them would now have the same key, one has kept its
        # old key, so look for that first.
        stored_key = unicodedata.normalize("NFKC", (username or "").strip()).casefold()
        return self.filter(name_key=stored_key).first() or self.get(name_key=name_key(username or ""))


class Player(AbstractUser):
    """Anyone who can be signed in: a guest, a player who signed up, or staff."""

    first_name = last_name = None  # type: ignore[assignment]
    username = models.CharField("name", max_length=MAX_NAME_LENGTH, unique=True)
    name_key = models.CharField(max_length=MAX_KEY_LENGTH, unique=True, editable=False)
    public_id = models.UUIDField(default=uuid.uuid4, unique=True, editable=False)
    is_guest = models.BooleanField("guest", default=False)
    is_suspended = models.BooleanField("suspended", default=False)
    last_seen = models.DateField(default=timezone.localdate)
    session_epoch = models.IntegerField(default=0, help_text="Raising it ends every session.")
    deleted_at = models.DateTimeField(null=True, blank=True, editable=False)

    objects: ClassVar[PlayerManager] = PlayerManager()

    class Meta:
        verbose_name = "player"
        indexes = [
            models.Index(Lower("email"), name="player_by_email"),
            models.Index(fields=["deleted_at"], condition=models.Q(deleted_at__isnull=False), name="deleted_players"),
        ]
        permissions = [("operate", "Can adjust Coins, suspend players, issue reset links and close tables")]

    def save(self, *args: Any, **kwargs: Any) -> None:
        if not self.name_key or name_key(self.name_key) != name_key(self.username):
            self.name_key = name_key(self.username)
        super().save(*args, **kwargs)

    @classmethod
    def normalize_username(cls, username: str) -> str:
        """Tidy a name without Django's NFKC normalisation, which would join separate Korean letters into a word."""
        return tidy_name(username)

    def _get_session_auth_hash(self, secret: str | None = None) -> str:
        mark = f"{self.password}:{self.session_epoch}"
        return salted_hmac("ganbate.session", mark, secret=secret, algorithm="sha256").hexdigest()

    def has_perm(self, perm: str, obj: Any = None) -> bool:
        return not self.is_suspended and super().has_perm(perm, obj)

    def has_module_perms(self, app_label: str) -> bool:
        return not self.is_suspended and super().has_module_perms(app_label)

    def get_full_name(self) -> str:
        return self.username

    def get_short_name(self) -> str:
        return self.username


def deleted_players() -> models.QuerySet[Player]:
    """Return the players who are deleted, but whose rows are not all removed yet."""
    # Until PostgreSQL has statistics, it reads every player for IS NOT NULL, but uses the index for a range.
    return Player._base_manager.filter(deleted_at__range=_ANY_TIME)


def without_deleted(rows: models.QuerySet[Row]) -> models.QuerySet[Row]:
    """Leave out the rows of deleted players. Use this in any query that reads more than one player's rows.

    A join with the players takes PostgreSQL longer to plan, and without statistics it may read them all.
    """
    return rows if rows.model is Player else rows.exclude(player__in=deleted_players())


class Wallet(models.Model):
    """A player's balance, opened when they confirm being 18 or over.

    Lock this row before changing anything that the player owns. Their limits are in the same row, so the query that
    takes the lock also reads the current limits.
    """

    player = models.OneToOneField(Player, on_delete=models.CASCADE, primary_key=True)
    balance_cents = models.BigIntegerField(default=0)
    opened_at = models.DateTimeField(default=timezone.now)

    limits = models.JSONField(default=dict, help_text="By kind; `ganbate.accounts.play_limits` reads and writes it.")
    break_until = models.DateTimeField(null=True, blank=True)

    reminder_minutes = models.IntegerField(default=0, help_text="0 for no reminder.")
    reminded_at = models.DateTimeField(null=True, blank=True)
    sitting_started_at = models.DateTimeField(null=True, blank=True)
    sitting_net_cents = models.BigIntegerField(default=0)
    visit_reset_at = models.DateTimeField(null=True, blank=True)
    last_deal_at = models.DateTimeField(null=True, blank=True)

    class Meta:
        constraints = [models.CheckConstraint(condition=models.Q(balance_cents__gte=0), name="balance_not_negative")]

    @property
    def can_top_up(self) -> bool:
        return self.balance_cents < TOP_UP_BELOW_CENTS and not self.is_on_break

    @property
    def is_on_break(self) -> bool:
        return self.break_until is not None and timezone.now() < self.break_until


class LedgerEntry(models.Model):
    """One change of a balance. A deal is one entry, for its net."""

    class Kind(models.TextChoices):
        WELCOME = "welcome", gettext_lazy("Starting Coins")
        TOP_UP = "top_up", gettext_lazy("Free top-up")
        DEAL = "deal", pgettext_lazy("noun", "Deal")
        ADJUSTMENT = "adjustment", gettext_lazy("Staff adjustment")

    player = models.ForeignKey(Player, on_delete=models.CASCADE, related_name="ledger", db_index=False)
    kind = models.CharField(max_length=16, choices=Kind)
    amount_cents = models.BigIntegerField()
    balance_cents = models.BigIntegerField(help_text="After this entry.")
    # This is the deal's public id. It is not a foreign key, because this app must not depend on the game.
    deal_id = models.UUIDField(null=True, blank=True)
    reason = models.CharField(max_length=200, blank=True, help_text="Of an adjustment. The player sees it.")
    created_at = models.DateTimeField()

    class Meta:
        verbose_name_plural = "ledger entries"
        indexes = [models.Index(fields=["player", "id"], name="ledger_by_player")]

    def __str__(self) -> str:
        return f"Ledger entry {self.pk}"


class ApiToken(models.Model):
    """A player's token for the API. Only its hash is kept, so the token itself is shown once."""

    player = models.ForeignKey(Player, on_delete=models.CASCADE, related_name="api_tokens")
    digest = models.CharField(max_length=64, unique=True)
    label = models.CharField(max_length=60)
    ending = models.CharField(max_length=4, help_text="The last characters, to tell tokens apart.")
    created_at = models.DateTimeField(default=timezone.now)

    @property
    def shown_label(self) -> str:
        return gettext(UNNAMED_TOKEN) if self.label == UNNAMED_TOKEN else self.label


class SpentKey(models.Model):
    """The hash of a form key that has been used, with the encrypted answer to give if the form is sent again."""

    digest = models.CharField(max_length=64, primary_key=True)
    outcome = models.BinaryField()
    spent_at = models.DateTimeField(default=timezone.now, db_index=True)


class Tombstone(models.Model):
    """A hash that records a deleted player, a revoked token, an ended link or a closed room. See `tombstones`."""

    digest = models.CharField(max_length=64, primary_key=True)


class Change(models.Model):
    """When one of a player's security or play settings last changed. A restore uses it to keep the newer one."""

    class Subject(models.TextChoices):
        PASSWORD = "password"
        EMAIL = "email"
        ROLE = "role"
        SUSPENSION = "suspension"
        LIMITS = "limits"
        REMINDER = "reminder"

    player = models.ForeignKey(Player, on_delete=models.CASCADE, related_name="+", db_index=False)
    subject = models.CharField(max_length=16, choices=Subject)
    at = models.DateTimeField()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["player", "subject"], name="one_change_a_subject")]
        default_permissions = ()


class SiteId(models.Model):
    """A random id that tells this site's backups from another's, whatever its secret key. A migration makes the row."""

    id = models.UUIDField(primary_key=True, default=uuid.uuid4)

    class Meta:
        default_permissions = ()
