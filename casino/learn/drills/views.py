"""The drills' pages. Each holds a whole round with its answers, so that no question waits for the network."""

from collections.abc import Callable, Mapping
from random import Random

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from casino.baccarat.tables import TABLES
from casino.learn.drills import rounds
from casino.learn.drills.count import BET_FROM, STEP_NAMES, count_question
from casino.learn.drills.payouts import payout_question
from casino.learn.drills.questions import Question
from casino.learn.drills.roads import ROAD_NAMES, road_question


@require_safe
@never_cache
def payouts(request: HttpRequest) -> HttpResponse:
    names = {slug: table.name for slug, table in TABLES.items()}
    return _drill(request, "payouts", names, lambda random, slug: payout_question(random, TABLES[slug]))


@require_safe
@never_cache
def roads(request: HttpRequest) -> HttpResponse:
    return _drill(request, "roads", ROAD_NAMES, road_question)


@require_safe
@never_cache
def count(request: HttpRequest) -> HttpResponse:
    return _drill(request, "count", STEP_NAMES, count_question)


@require_safe
@never_cache
def timed_test(request: HttpRequest) -> HttpResponse:
    context = {"drill": "test", "questions": rounds.timed_test(Random()), "bet_from": BET_FROM}
    return render(request, "learn/drills/test.html", context)


def _drill(
    request: HttpRequest, drill: str, kinds: Mapping[str, str], make: Callable[[Random, str], Question]
) -> HttpResponse:
    only, random = request.GET.get("only", ""), Random()
    if only and only not in kinds:
        raise Http404
    questions = [make(random, kind) for kind in rounds.spread_over([only] if only else list(kinds))]
    context = {"drill": drill, "kinds": kinds, "only": only, "questions": questions, "bet_from": BET_FROM}
    return render(request, f"learn/drills/{drill}.html", context)
