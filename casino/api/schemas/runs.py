from typing import Annotated

from pydantic import BaseModel, Field

from casino.api.schemas.common import MOST_WAGERS, Request, TableSlug, WagerRequest, example
from casino.api.schemas.deals import Deal, DealRequest
from casino.api.schemas.strategies import StrategyRequest
from casino.baccarat.tables import DEFAULT_TABLE
from casino.strategies.plans import MAX_RUN_DEALS, Stop
from casino.strategies.presets import Preset
from casino.strategies.rules import MAX_AMOUNT_CENTS
from casino.strategies.simulation import results as limits

# A run through the API is one transaction. On SQLite every other writer waits for it, so it must be short.
MAX_API_RUN_DEALS = 1000

StopLoss = Annotated[
    int | None, Field(ge=0, le=MAX_AMOUNT_CENTS, description="Stop before a stake that could take the loss past this.")
]
StopProfit = Annotated[int | None, Field(ge=1, le=MAX_AMOUNT_CENTS, description="Stop once the net reaches this.")]


class RunRequest(DealRequest):
    model_config = example(wagers=[{"spot": "banker", "stake_cents": 100}], deals=10)

    deals: int = Field(ge=1, le=MAX_API_RUN_DEALS, description="How many to play, unless the run stops early.")
    strategy: StrategyRequest = Field(
        Preset.FLAT,
        description="How the wagers change: a preset's name, rules, a Labouchère line, a ladder or a system.",
    )
    stop_loss_cents: StopLoss = None
    stop_profit_cents: StopProfit = None


class SimulationRequest(Request):
    model_config = example(
        wagers=[{"spot": "banker", "stake_cents": 1000}],
        deals=100,
        strategies=["flat", "martingale"],
        bankroll_cents=100_000,
    )

    table: TableSlug = Field(DEFAULT_TABLE.slug, description="At a shoe table, each run starts with a new shoe.")
    wagers: list[WagerRequest] = Field(min_length=1, max_length=MOST_WAGERS, description="The base bet.")
    deals: int = Field(ge=1, le=MAX_RUN_DEALS, description="In each run, unless it stops early.")
    strategies: list[StrategyRequest] = Field(
        min_length=1, max_length=limits.MAX_STRATEGIES, description="Each is what a run takes as its `strategy`."
    )
    bankroll_cents: int = Field(ge=0, le=limits.MAX_BANKROLL_CENTS, description="What each run starts with.")
    runs: int | None = Field(None, ge=1, description="Of each strategy. If left out, as many as the limit allows.")
    rebate: bool = Field(True, description="Whether each run has a day's rebate allowance, at a table with a rebate.")
    seed: int | Annotated[str, Field(min_length=1, max_length=limits.MAX_SEED_LENGTH)] | None = Field(
        None, description="The same seed and number of runs give the same cards. If left out, a new one."
    )
    stop_loss_cents: StopLoss = None
    stop_profit_cents: StopProfit = None


class FinishedRun(BaseModel):
    deals: list[Deal] = Field(description="In the order played.")
    stopped: Stop = Field(description="Why the run ended.")
    wagered_cents: int = Field(description="All the stakes together.")
    net_cents: int = Field(description="The payouts less the stakes, with the rebate.")
    peak_stake_cents: int = Field(description="The largest stake of one deal.")
    drawdown_cents: int = Field(description="The deepest fall of the net from its highest so far.")


class Extreme(BaseModel):
    median_cents: int = Field(description="In the median run.")
    most_cents: int = Field(description="In the run where it was largest.")


class SimulatedStrategy(BaseModel):
    stopped: dict[str, int] = Field(description="How many runs ended for each reason that a real run can give.")
    runs_ahead: int = Field(description="How many runs ended with more than they began with.")
    mean_deals: float = Field(description="Played in a run.")
    mean_net_cents: int = Field(description="With the rebate.")
    mean_margin_cents: int | None = Field(description="The 95% margin of that mean, or null where it would not hold.")
    mean_bets: float = Field(description="The deals of a run that had a stake.")
    mean_wagered_cents: int = Field(description="All of a run's stakes together.")
    expected_cost_cents: int = Field(
        description="The edge on what a run wagers, with the rounding of its payouts. A count can make it negative."
    )
    cost_margin_cents: int | None = Field(description="The 95% margin of a count's cost where it holds, or else null.")
    net_percentiles_cents: dict[str, int] = Field(description="The final net at 0, 5, 25, 50, 75, 95 and 100 per cent.")
    peak_stake: Extreme = Field(description="A run's largest stake.")
    drawdown: Extreme = Field(description="A run's deepest fall from its highest net so far.")


class Simulation(BaseModel):
    runs: int = Field(description="Of each strategy.")
    seed: str = Field(description="Send it again for the same figures.")
    results: list[SimulatedStrategy] = Field(description="In the order of `strategies`.")
