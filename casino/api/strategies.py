"""Saved strategies, which the auto-bet sheet and the lab offer too."""

from django.http import HttpResponse
from ninja import Query, Router

from casino.api.answers import unchecked
from casino.api.plans import rules_of
from casino.api.problems import documented
from casino.api.requests import TokenRequest, refuse_stray_parameters
from casino.api.schemas.strategies import SavedStrategies, SavedStrategy, StrategyQuery
from casino.strategies import saved
from casino.strategies.rules import rule_record
from ganbate.refusals import excerpt
from ganbate.web.errors import problem_response

router = Router(tags=["Strategies"])


@router.get(
    "/strategies", summary="List your saved strategies", response=SavedStrategies, openapi_extra=documented(401, 403)
)
def list_strategies(request: TokenRequest) -> HttpResponse:
    """To play one, send its `rules` as a run's `strategy`."""
    found = saved.strategies_of(request.auth).items()
    return unchecked({"strategies": [{"name": name, "rules": list(map(rule_record, rules))} for name, rules in found]})


@router.post(
    "/strategies",
    summary="Save a strategy",
    response={200: SavedStrategy, 201: SavedStrategy},
    openapi_extra=documented(401, 403),
)
def save_strategy(request: TokenRequest, body: SavedStrategy) -> HttpResponse:
    """The answer is a 201 for a new name, and a 200 if this replaces the rules saved under it."""
    name, rules = saved.name_meant(request.auth, body.name), list(map(rule_record, rules_of(body.rules)))
    replaced = saved.save_strategy(player=request.auth, name=name, rules=rules)
    return unchecked({"name": name, "rules": rules}, status=200 if replaced else 201)


@router.delete(
    "/strategies", summary="Delete a saved strategy", response={204: None}, openapi_extra=documented(401, 403, 404)
)
def delete_strategy(request: TokenRequest, query: Query[StrategyQuery]) -> HttpResponse:
    """The name goes in the query, because a path could not hold every name."""
    refuse_stray_parameters(request, query)
    if not saved.delete_strategy(player=request.auth, name=saved.name_meant(request.auth, query.name)):
        return problem_response(404, "not_found", f"You have no strategy named {excerpt(query.name)}.")
    return HttpResponse(status=204)
