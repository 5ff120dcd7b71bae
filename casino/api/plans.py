"""Turning the request for a run or a simulation into a `Plan`."""

from casino.api.schemas.runs import RunRequest, SimulationRequest
from casino.api.schemas.strategies import LabouchereRequest, RuleRequest, StrategyRequest
from casino.strategies.plans import Plan
from casino.strategies.presets import DEFAULT_LINE
from casino.strategies.rules import Rule, read_rules
from casino.strategies.strategy_json import read_strategy
from casino.strategies.systems import Strategy


def rules_of(given: list[RuleRequest]) -> tuple[Rule, ...]:
    return read_rules([rule.model_dump(exclude_none=True) for rule in given])


def strategy_of(given: StrategyRequest) -> tuple[Strategy, tuple[int, ...]]:
    """Return the strategy, and the line that Labouchere starts from."""
    if isinstance(given, list):
        return rules_of(given), DEFAULT_LINE
    return read_strategy(given.model_dump() if isinstance(given, LabouchereRequest) else given)


def plan_of(body: RunRequest | SimulationRequest, given: StrategyRequest) -> Plan:
    strategy, line = strategy_of(given)
    wagers = [wager.as_wager() for wager in body.wagers]
    return Plan(wagers, body.deals, strategy, body.stop_loss_cents, body.stop_profit_cents, line=line)
