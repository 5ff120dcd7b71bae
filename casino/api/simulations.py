"""The lab's simulation, for programs."""

import secrets
from collections.abc import Generator

from ninja import Router

from casino.api.plans import plan_of
from casino.api.problems import documented
from casino.api.requests import TokenRequest
from casino.api.schemas.runs import Simulation, SimulationRequest
from casino.baccarat.rebate import DAILY_ALLOWANCE_CENTS
from casino.baccarat.table import Table
from casino.baccarat.tables import table_named
from casino.serializers import Record
from casino.strategies.plans import Plan, check_table
from casino.strategies.simulation.results import (
    PERCENTILES,
    Result,
    check_first_stake,
    runs_within_limit,
    simulation_steps,
)
from casino.strategies.simulation.runs import Purse
from ganbate.web import rate_limits
from ganbate.web.slices import finish

router = Router(tags=["Play"])


@router.post(
    "/baccarat/simulations", summary="Simulate strategies", response=Simulation, openapi_extra=documented(401, 403, 429)
)
def simulation(request: TokenRequest, body: SimulationRequest) -> Record:
    """Play up to four strategies many times, on the same pretend cards. No seed of yours is used and no Coin moves."""
    table, plans = table_named(body.table), [plan_of(body, strategy) for strategy in body.strategies]
    runs = runs_within_limit(body.runs, body.deals, len(plans), table)
    for plan in plans:
        check_table(table, plan)
        check_first_stake(plan, body.bankroll_cents)
    rate_limits.SIMULATIONS.count_player(request.auth.pk)
    purse = Purse(body.bankroll_cents, DAILY_ALLOWANCE_CENTS if body.rebate else 0)
    seed = secrets.token_hex(4) if body.seed is None else str(body.seed)
    return finish(request, _steps(table, plans, purse, runs, seed))


def _steps(table: Table, plans: list[Plan], purse: Purse, runs: int, seed: str) -> Generator[int, None, Record]:
    results = []
    for plan in plans:
        result = yield from simulation_steps(table, plan, purse, runs=runs, seed=seed)
        results.append(_serialize(result))
    return {"runs": runs, "seed": seed, "results": results}


def _serialize(result: Result) -> Record:
    percentiles = dict(zip(map(str, PERCENTILES), result.snapshots[-1].percentiles_cents, strict=True))
    return {
        "stopped": dict(result.stops),
        "runs_ahead": result.runs_ahead,
        "mean_deals": float(result.mean_deals),
        "mean_net_cents": result.mean_net_cents,
        "mean_margin_cents": result.mean_margin_cents,
        "mean_bets": float(result.by_run.bets.mean()),
        "mean_wagered_cents": result.mean_wagered_cents,
        "expected_cost_cents": result.expected_cost_cents,
        "cost_margin_cents": result.cost_margin_cents,
        "net_percentiles_cents": {"0": result.worst_net_cents, **percentiles, "100": result.best_net_cents},
        "peak_stake": result.peak_stake._asdict(),
        "drawdown": result.drawdown._asdict(),
    }
