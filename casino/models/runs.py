"""What auto-bet stores."""

from django.db import models

from casino.models.deals import table_choices
from ganbate.accounts.models import Player
from ganbate.accounts.names import MAX_NAME_LENGTH


class RunClaim(models.Model):
    """A player's latest run on a page. It keeps other runs out until it stops, or lapses for want of a step."""

    player = models.OneToOneField(Player, on_delete=models.CASCADE, primary_key=True, related_name="+")
    token = models.CharField(max_length=32)
    expires_at = models.DateTimeField()
    stopped = models.CharField(max_length=24, blank=True, help_text="Why it ended, unless it lapsed.")
    told = models.BooleanField(default=False, help_text="Whether a page has been told how it ended.")
    deals = models.IntegerField(default=0)
    profit_cents = models.BigIntegerField(default=0)
    report = models.JSONField(default=dict, help_text="Its plan, totals and curve.")

    class Meta:
        default_permissions = ()

    def __str__(self) -> str:
        return f"Run of player {self.pk}"


class BaseBet(models.Model):
    """The wagers from which a run began, if it ended on others. The table offers these again, not the raised ones."""

    player = models.ForeignKey(Player, on_delete=models.CASCADE, related_name="+", db_index=False)
    table = models.CharField(max_length=24, choices=table_choices)
    last_deal_pk = models.BigIntegerField()
    stakes_cents = models.JSONField(help_text="By spot.")

    class Meta:
        constraints = [models.UniqueConstraint(fields=["player", "table"], name="one_base_bet_a_table")]
        default_permissions = ()

    def __str__(self) -> str:
        return f"Base bet of player {self.player_id} at {self.table}"


class SavedStrategy(models.Model):
    player = models.ForeignKey(Player, on_delete=models.CASCADE, related_name="strategies", db_index=False)
    name = models.CharField(max_length=MAX_NAME_LENGTH)
    rules = models.JSONField(help_text="As the API takes them.")
    base_bet_cents = models.BigIntegerField(null=True, help_text="The base bet to which an import scaled its amounts.")

    class Meta:
        constraints = [models.UniqueConstraint(fields=["player", "name"], name="one_strategy_a_name")]
        default_permissions = ()

    def __str__(self) -> str:
        return self.name
