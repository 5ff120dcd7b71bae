"""A plan as the fields of an address, which the lab and the table both read."""

from collections.abc import Sequence
from dataclasses import replace
from urllib.parse import urlencode

from django.http import QueryDict
from django.urls import reverse
from django.utils.translation import gettext as _

from casino.baccarat.spots import Spot
from casino.baccarat.table import Table
from casino.baccarat.tables import ALL_SPOTS, TABLES
from casino.strategies.forms import labelled, read_plan
from casino.strategies.plans import Plan
from casino.strategies.strategy_text import read_strategy_text, strategy_text
from casino.strategies.systems import System
from ganbate.money import format_whole_coins

DEFAULT_DEALS = "20"
DEFAULT_BASE_BET = "10"


def plain_coins(cents: int | None) -> str:
    return format_whole_coins(cents).replace(",", "") if cents else ""


def plan_fields(plan: Plan) -> dict[str, str]:
    """Return all of a plan but its strategy."""
    fields = {str(spot): plain_coins(cents) for spot, cents in plan.wagers} | {"deals": str(plan.deals)}
    fields |= {"stop_loss": plain_coins(plan.stop_loss_cents), "stop_profit": plain_coins(plan.stop_profit_cents)}
    return {name: value for name, value in fields.items() if value}


def system_query(table: Table, plan: Plan) -> str:
    """Return the query of a link to a strategy with its table and base bet, but with no run."""
    stakes = {str(spot): plain_coins(cents) for spot, cents in plan.wagers}
    return urlencode({"table": table.slug, **stakes, "strategy": strategy_text(plan.strategy, plan.line)})


def play_url(table: Table, plan: Plan) -> str:
    """Return the address at which a table has the plan set up, and waits for Start."""
    query = urlencode({**plan_fields(plan), "strategy": strategy_text(plan.strategy, plan.line)})
    return f"{reverse(table.slug)}?{query}"


def suited_table(plans: Sequence[Plan]) -> Table:
    """Return the first table that has the plans' spots and, if one of them is a system, a shoe that runs down."""
    needs_a_shoe = any(isinstance(plan.strategy, System) for plan in plans)
    spots = {wager.spot for plan in plans for wager in plan.wagers}
    tables = [table for table in TABLES.values() if table.has_running_shoe or not needs_a_shoe]
    return max(tables, key=lambda table: len(spots & table.spots.keys()))


def with_base_bet(query: QueryDict) -> QueryDict:
    """Return a copy of the query, with the usual base bet if it names no spot."""
    form = query.copy()
    if not any(spot in form for spot in ALL_SPOTS):
        form[Spot.BANKER] = DEFAULT_BASE_BET
    return form


def read_flat_plan(query: QueryDict) -> Plan:
    """Return the plan that `plan_fields` wrote, with flat stakes."""
    form = query.copy()
    for name in ("mode", "preset"):
        form.pop(name, None)
    plan = read_plan(form)
    return replace(plan, wagers=tuple(plan.wagers))


def read_linked_plan(query: QueryDict) -> Plan:
    """Return the plan of a "Play this" link, which may hold no more than a strategy."""
    form = with_base_bet(query)
    form.setdefault("deals", DEFAULT_DEALS)
    strategy, line = labelled(_("Strategy"), read_strategy_text, form.get("strategy", ""))
    return replace(read_flat_plan(form), strategy=strategy, line=line)
