"""Turning the request for a run or a simulation into a `Plan`."""

from casino.api.schemas.runs import RunRequest, SimulationRequest
from casino.api.schemas.strategies import LabouchereRequest, RuleRequest, StrategyRequest
from casino.strategies.plans import Plan
from casino.strategies.presets import DEFAULT_LINE, Preset
from casino.strategies.rules import Rule, read_rules
from casino.strategies.systems import Strategy


def rules_of(given: list[RuleRequest]) -> tuple[Rule, ...]:
    return read_rules([rule.model_dump(exclude_none=True) for rule in given])


def plan_of(body: RunRequest | SimulationRequest, given: StrategyRequest) -> Plan:
    strategy: Strategy
    line: tuple[int, ...] = DEFAULT_LINE
    if isinstance(given, LabouchereRequest):
        strategy, line = Preset.LABOUCHERE, tuple(given.line)
    elif isinstance(given, Preset):
        strategy = given
    else:
        strategy = rules_of(given)
    wagers = [wager.as_wager() for wager in body.wagers]
    return Plan(wagers, body.deals, strategy, body.stop_loss_cents, body.stop_profit_cents, line=line)
