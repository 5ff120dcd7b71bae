"""A quick simulation of one plan, from a player's own balance."""

from collections.abc import Generator

from casino.baccarat.table import Table
from casino.strategies.plans import Plan
from casino.strategies.simulation.results import Result, simulation_steps
from casino.strategies.simulation.runs import Purse

MAX_RUNS = 2000
MAX_DEALS_IN_ALL = 4_000_000


def dry_run_steps(purse: Purse, table: Table, plan: Plan, *, seed: str) -> Generator[int, None, Result]:
    return simulation_steps(table, plan, purse, runs=min(MAX_RUNS, MAX_DEALS_IN_ALL // plan.deals), seed=seed)
