"""What auto-bet stores."""

from django.db import models

from casino.models.deals import table_choices
from ganbate.accounts.models import Player
from ganbate.accounts.names import MAX_NAME_LENGTH


class RunClaim(models.Model):
    """A player's latest auto-bet run from a page.

    No other run can start until this one stops, or expires because its page has stopped asking for steps.
    """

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


class BaseBet(models.Model):
    """The wagers with which a run began, kept if its strategy changed them.

    After the run, the table offers these to bet again, instead of the last deal's raised stakes.
    """

    player = models.ForeignKey(Player, on_delete=models.CASCADE, related_name="+", db_index=False)
    table = models.CharField(max_length=24, choices=table_choices)
    last_deal_pk = models.BigIntegerField()
    stakes_cents = models.JSONField(help_text="By spot.")

    class Meta:
        constraints = [models.UniqueConstraint(fields=["player", "table"], name="one_base_bet_a_table")]
        default_permissions = ()


class SavedStrategy(models.Model):
    player = models.ForeignKey(Player, on_delete=models.CASCADE, related_name="strategies", db_index=False)
    name = models.CharField(max_length=MAX_NAME_LENGTH)
    # A system is kept here too, as the object that casino/strategies/savable.py describes.
    rules = models.JSONField(help_text="As the API takes them.")
    base_bet_cents = models.BigIntegerField(null=True, help_text="The base bet to which an import scaled its amounts.")

    class Meta:
        constraints = [models.UniqueConstraint(fields=["player", "name"], name="one_strategy_a_name")]
        default_permissions = ()
