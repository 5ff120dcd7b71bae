"""What can be saved under a name: a list of rules, or a system with its table and base bet."""

import json
from dataclasses import dataclass
from typing import Any

from django.utils.translation import gettext as _

from casino.baccarat.table import Table
from casino.baccarat.tables import ALL_SPOTS, table_named
from casino.baccarat.wagers import MIN_FELT_CENTS, Wager, check_spots, total_stake_cents
from casino.forms import below_minimum
from casino.strategies.links import suited_table, system_query
from casino.strategies.plans import Plan, check_table
from casino.strategies.presets import Ladder
from casino.strategies.rules import Rule, read_rules, rule_record
from casino.strategies.strategy_json import read_strategy
from casino.strategies.strategy_text import read_strategy_text, strategy_text
from casino.strategies.systems import Strategy, System, invalid_system

USUAL_STAKES_CENTS = {"banker": 10_00}
# An export of as many systems as a player can keep must be small enough to import.
_MAX_RECORD_CHARACTERS = 1100


@dataclass(frozen=True, slots=True)
class SavedSystem:
    """The base bet is kept because the stops are so many units of it, and because a count bets on its spots."""

    table: Table
    plan: Plan

    @property
    def query(self) -> str:
        return system_query(self.table, self.plan)


Savable = tuple[Rule, ...] | SavedSystem


def strategy_in(saved: Savable) -> Strategy:
    return saved.plan.strategy if isinstance(saved, SavedSystem) else saved


def savable_record(saved: Savable) -> Any:
    """Return the JSON that is stored: a list of rules, or an object for a system."""
    if not isinstance(saved, SavedSystem):
        return list(map(rule_record, saved))
    text = strategy_text(saved.plan.strategy)
    return {"system": text, "table": saved.table.slug, "stakes_cents": dict(saved.plan.wagers)}


def read_savable(record: Any) -> Savable:
    if not isinstance(record, dict):
        return read_rules(record)
    given = record["system"]
    strategy, _line = read_strategy_text(given) if isinstance(given, str) else read_strategy(given)
    return saved_system(strategy, record.get("table"), record.get("stakes_cents"))


def saved_system(strategy: Strategy, slug: object = None, stakes_cents: object = None) -> SavedSystem:
    """A system that comes with no table or base bet gets the usual ones."""
    if not isinstance(strategy, Ladder | System):
        raise invalid_system(_("This is not a system: it has no selection or ladder."))
    if not isinstance(stakes := stakes_cents or USUAL_STAKES_CENTS, dict):
        raise invalid_system(_("“stakes_cents” gives the cents on each spot of the base bet."))
    plan = Plan(tuple(Wager(spot, stakes[spot]) for spot in ALL_SPOTS if stakes.get(spot)), 1, strategy)
    saved = SavedSystem(table_named(str(slug)) if slug else suited_table([plan]), plan)
    check_spots(saved.table, stakes)
    check_table(saved.table, plan)
    if total_stake_cents(plan.wagers) < MIN_FELT_CENTS:
        raise below_minimum()
    if len(json.dumps(savable_record(saved))) > _MAX_RECORD_CHARACTERS:
        raise invalid_system(_("This system is too long to save. Use fewer rules or patterns."))
    return saved
