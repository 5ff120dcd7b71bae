"""A simulation's whole set-up, as the lab's address holds it."""

from dataclasses import dataclass
from urllib.parse import urlencode

from casino.baccarat.rebate import DAILY_ALLOWANCE_CENTS
from casino.baccarat.table import Table
from casino.strategies.links import plain_coins, plan_fields
from casino.strategies.plans import Plan
from casino.strategies.simulation.results import runs_within_limit
from casino.strategies.simulation.runs import Purse
from casino.strategies.strategy_text import strategy_text

DEFAULT_SEED = "1"


@dataclass(frozen=True, slots=True)
class Setup:
    table: Table
    plans: tuple[Plan, ...]  # They differ only in their strategies.
    bankroll_cents: int
    rebate: bool = True
    runs: int | None = None  # None means as many as the limit allows.
    seed: str = DEFAULT_SEED

    @property
    def purse(self) -> Purse:
        return Purse(self.bankroll_cents, DAILY_ALLOWANCE_CENTS if self.rebate else 0)

    @property
    def run_count(self) -> int:
        return runs_within_limit(self.runs, self.plans[0].deals, len(self.plans), self.table)

    @property
    def query(self) -> str:
        fields = {
            "table": self.table.slug,
            **plan_fields(self.plans[0]),
            "bankroll": plain_coins(self.bankroll_cents),
            "rebate": "on" if self.rebate else "off",
            "strategy": [strategy_text(plan.strategy, plan.line) for plan in self.plans],
            "runs": [self.runs] if self.runs else [],
            "seed": self.seed,
        }
        return urlencode(fields, doseq=True)
