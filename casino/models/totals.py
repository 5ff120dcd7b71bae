"""The running totals, which are summed as deals settle."""

from fractions import Fraction
from functools import lru_cache
from math import sqrt
from typing import NamedTuple

from django.db import models

from casino.baccarat.expectation import MICROCENTS, expectation_of, mean_net_microcents
from casino.baccarat.payouts import PaidWager
from casino.baccarat.shoe import ShoeState
from casino.baccarat.table import Table
from casino.baccarat.tables import TABLES
from casino.baccarat.verdict import Result, Verdict
from casino.models.deals import table_choices
from ganbate.accounts.models import Player


class SpotTotal(NamedTuple):
    """The sums for one spot. `DailyTotal.spots` stores them as a list, in this order."""

    stake_cents: int = 0
    payout_cents: int = 0
    stakes_squared: int = 0
    # This is the expected net, which is stored only at a shoe table, where it depends on the cards that were unseen.
    expected_net_microcents: int = 0


class DailyTotal(models.Model):
    """A player's deals at one table on one UTC day, summed as they settle."""

    player = models.ForeignKey(Player, on_delete=models.CASCADE, related_name="daily_totals", db_index=False)
    day = models.DateField()
    table = models.CharField(max_length=24, choices=table_choices)
    wins = models.BigIntegerField(default=0)
    pushes = models.BigIntegerField(default=0)
    losses = models.BigIntegerField(default=0)
    stake_cents = models.BigIntegerField(default=0)
    payout_cents = models.BigIntegerField(default=0)
    rebated_stake_cents = models.BigIntegerField(default=0, help_text="The allowance used.")
    spots = models.JSONField(default=dict, help_text="Spot: [stakes, payouts before the rebate, stakes squared].")

    class Meta:
        constraints = [models.UniqueConstraint(fields=["player", "day", "table"], name="one_total_a_day")]
        indexes = [models.Index(fields=["day"], name="totals_by_day")]
        default_permissions = ()

    def add(self, verdict: Verdict, shoe: ShoeState | None) -> None:
        result, stake_cents = verdict.result, verdict.stake_cents
        self.wins += result is Result.WIN
        self.pushes += result is Result.PUSH
        self.losses += result is Result.LOSS
        self.stake_cents += stake_cents
        self.payout_cents += verdict.payout_cents
        self.rebated_stake_cents += stake_cents if verdict.rebated else 0
        for spot, staked, paid in verdict.wagers:
            stakes, payouts, stakes_squared, *expected = self.spots.get(spot, (0, 0, 0))
            sums = self.spots[str(spot)] = [stakes + staked, payouts + paid, stakes_squared + staked**2]
            if shoe:
                sums.append(sum(expected) + mean_net_microcents(TABLES[self.table], spot, staked, shoe.unseen))


@lru_cache(maxsize=4096)
def _expected(table: Table, paid: tuple[PaidWager, ...], rebated: bool) -> tuple[int, float]:
    ways, net_sum_cents, spread = expectation_of(table, [wager[:2] for wager in paid], rebated=rebated)
    return round(Fraction(net_sum_cents * MICROCENTS, ways)), spread / ways**2


def swing_cents(variance: float) -> int:
    """Return two standard deviations of the net. About 19 results in 20 are within this much of the expected net."""
    return round(2 * sqrt(variance))


class RunningTotals(models.Model):
    """A point of a chart: the totals after so many deals. `casino.settlement.luck` says which points are kept."""

    deals = models.BigIntegerField(default=0)
    wins = models.BigIntegerField(default=0)
    losses = models.BigIntegerField(default=0)
    stake_cents = models.BigIntegerField(default=0)
    net_cents = models.BigIntegerField(default=0)
    expected_net_microcents = models.BigIntegerField(default=0, help_text="Millionths of a cent.")
    variance = models.FloatField(default=0, help_text="Of the net, in cents squared.")

    class Meta:
        abstract = True

    @property
    def pushes(self) -> int:
        return self.deals - self.wins - self.losses

    @property
    def expected_net_cents(self) -> int:
        return round(Fraction(self.expected_net_microcents, MICROCENTS))

    @property
    def swing_cents(self) -> int:
        return swing_cents(self.variance)

    def add(self, table: Table, verdict: Verdict, shoe: ShoeState | None) -> None:
        expected_microcents, variance = _expected(table, verdict.wagers, verdict.rebated)
        # The mean follows the cards that are left. The variance hardly moves, so a whole shoe's will do.
        if shoe:
            expected_microcents = sum(
                [mean_net_microcents(table, spot, cents, shoe.unseen) for spot, cents, _ in verdict.wagers]
            )
        result = verdict.result
        self.deals += 1
        self.wins += result is Result.WIN
        self.losses += result is Result.LOSS
        self.stake_cents += verdict.stake_cents
        self.net_cents += verdict.net_cents
        self.expected_net_microcents += expected_microcents
        self.variance += variance


class LuckPoint(RunningTotals):
    """The totals of all a player's deals."""

    player = models.ForeignKey(Player, on_delete=models.CASCADE, related_name="luck_points", db_index=False)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["player", "deals"], name="one_point_a_count")]
        default_permissions = ()


class VisitPoint(RunningTotals):
    """The totals of a player's latest visit. The first deal of the next visit deletes these rows."""

    player = models.ForeignKey(Player, on_delete=models.CASCADE, related_name="visit_points", db_index=False)
    since = models.DateTimeField(help_text="When the visit began, or was last reset.")
    # At most one of these two streaks is above 0. A push ends neither.
    wins_in_a_row = models.IntegerField(default=0)
    losses_in_a_row = models.IntegerField(default=0)
    most_wins_in_a_row = models.IntegerField(default=0)
    most_losses_in_a_row = models.IntegerField(default=0)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["player", "deals"], name="one_visit_point_a_count")]
        default_permissions = ()

    def add(self, table: Table, verdict: Verdict, shoe: ShoeState | None) -> None:
        super().add(table, verdict, shoe)
        if (result := verdict.result) is Result.WIN:
            self.wins_in_a_row, self.losses_in_a_row = self.wins_in_a_row + 1, 0
            self.most_wins_in_a_row = max(self.most_wins_in_a_row, self.wins_in_a_row)
        elif result is Result.LOSS:
            self.wins_in_a_row, self.losses_in_a_row = 0, self.losses_in_a_row + 1
            self.most_losses_in_a_row = max(self.most_losses_in_a_row, self.losses_in_a_row)
