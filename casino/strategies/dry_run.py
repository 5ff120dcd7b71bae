"""A quick simulation of one plan, from a player's own balance."""

from collections import Counter
from collections.abc import Generator
from dataclasses import dataclass
from fractions import Fraction
from random import Random

from casino.baccarat.tables import Table
from casino.strategies.plans import Plan, Stop
from casino.strategies.simulation.results import Result, simulate, simulation_steps
from casino.strategies.simulation.runs import Purse

MAX_RUNS = 2000
MAX_DEALS_IN_ALL = 4_000_000


@dataclass(frozen=True, slots=True)
class DryRun:
    """A dry run's result. `nets_cents` has each run's net, lowest first; the other figures are means."""

    nets_cents: list[int]
    stops: Counter[Stop]
    deals: Fraction
    wagered_cents: int
    # This is the edge on the wagers that the runs placed. Their mean net says the same, with far more noise.
    expected_cost_cents: int


def dry_run(table: Table, plan: Plan, *, balance_cents: int, allowance_cents: int, random: Random) -> DryRun:
    purse, seed = Purse(balance_cents, allowance_cents), str(random.getrandbits(64))
    return _summed_up(simulate(table, plan, purse, runs=_runs_of(plan), seed=seed))


def dry_run_steps(purse: Purse, table: Table, plan: Plan, *, seed: str) -> Generator[int, None, DryRun]:
    return _summed_up((yield from simulation_steps(table, plan, purse, runs=_runs_of(plan), seed=seed)))


def _runs_of(plan: Plan) -> int:
    return min(MAX_RUNS, MAX_DEALS_IN_ALL // plan.deals)


def _summed_up(found: Result) -> DryRun:
    nets_cents = found.nets_cents.tolist()
    return DryRun(nets_cents, found.stops, found.mean_deals, found.mean_wagered_cents, found.expected_cost_cents)
