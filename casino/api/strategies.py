"""Saved strategies, which the auto-bet sheet and the lab offer too."""

from typing import Any

from django.http import HttpResponse
from ninja import Query, Router

from casino.api.answers import unchecked
from casino.api.plans import strategy_of
from casino.api.problems import documented
from casino.api.requests import TokenRequest, refuse_stray_parameters
from casino.api.schemas.strategies import SavedStrategies, SavedStrategy, StrategyQuery
from casino.baccarat.wagers import check_layout
from casino.strategies import saved
from casino.strategies.savable import Savable, SavedSystem, savable_record, saved_system, strategy_in
from casino.strategies.strategy_json import strategy_record
from ganbate.refusals import excerpt
from ganbate.web.errors import problem_response

router = Router(tags=["Strategies"])


@router.get(
    "/strategies", summary="List your saved strategies", response=SavedStrategies, openapi_extra=documented(401, 403)
)
def list_strategies(request: TokenRequest) -> HttpResponse:
    """To play one, send its `rules` as a run's `strategy`."""
    found = saved.strategies_of(request.auth).items()
    return unchecked({"strategies": [_shown(name, each) for name, each in found]})


@router.post(
    "/strategies",
    summary="Save a strategy",
    response={200: SavedStrategy, 201: SavedStrategy},
    openapi_extra=documented(401, 403),
)
def save_strategy(request: TokenRequest, body: SavedStrategy) -> HttpResponse:
    """The answer is a 201 for a new name, and a 200 if this replaces the rules saved under it."""
    name, given = saved.name_meant(request.auth, body.name), _savable(body)
    replaced = saved.save_strategy(player=request.auth, name=name, rules=savable_record(given))
    return unchecked(_shown(name, given), status=200 if replaced else 201)


def _savable(body: SavedStrategy) -> Savable:
    strategy, _line = strategy_of(body.rules)
    if isinstance(strategy, tuple) and not (body.table or body.wagers):
        return strategy
    check_layout(wagers := [wager.as_wager() for wager in body.wagers or []])
    return saved_system(strategy, body.table, dict(wagers))


def _shown(name: str, each: Savable) -> dict[str, Any]:
    shown = {"name": name, "rules": strategy_record(strategy_in(each))}
    if isinstance(each, SavedSystem):
        shown |= {"table": each.table.slug, "wagers": [wager._asdict() for wager in each.plan.wagers]}
    return shown


@router.delete(
    "/strategies", summary="Delete a saved strategy", response={204: None}, openapi_extra=documented(401, 403, 404)
)
def delete_strategy(request: TokenRequest, query: Query[StrategyQuery]) -> HttpResponse:
    """The name goes in the query, because a path could not hold every name."""
    refuse_stray_parameters(request, query)
    if not saved.delete_strategy(player=request.auth, name=saved.name_meant(request.auth, query.name)):
        return problem_response(404, "not_found", f"You have no strategy named {excerpt(query.name)}.")
    return HttpResponse(status=204)
