"""A plan as the fields of an address, which the lab and the table both read."""

from dataclasses import replace

from django.http import QueryDict
from django.utils.translation import gettext as _

from casino.baccarat.spots import Spot
from casino.baccarat.tables import ALL_SPOTS
from casino.strategies.forms import labelled, read_plan
from casino.strategies.plans import Plan
from casino.strategies.strategy_text import read_strategy_text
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
