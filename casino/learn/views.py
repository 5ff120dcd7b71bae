"""The list of lessons and drills, a lesson, and the dealer's drill. The address holds all that each page needs."""

from random import SystemRandom
from typing import Any, NamedTuple

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe

from casino.baccarat.cards import DECK_SIZE, points_of
from casino.learn import dealer
from casino.learn.lessons import LESSONS, ROAD_RUNS, taught_bets
from casino.learn.questions import ROWS, Call, Question
from ganbate.refusals import RefusalError

_random = SystemRandom()


class _FeltHand(NamedTuple):
    cards: tuple[int, ...]
    points: int | str


def _felt(question: Question, *, with_points: bool) -> dict[str, _FeltHand]:
    hands = {"player": question.player, "banker": question.banker}
    return {side: _FeltHand(cards, points_of(cards) if with_points else "") for side, cards in hands.items()}


def _query(question: Question) -> dict[str, str]:
    return {"player": ",".join(map(str, question.player)), "banker": ",".join(map(str, question.banker))}


@require_safe
def index(request: HttpRequest) -> HttpResponse:
    return render(request, "learn/index.html", {"lessons": LESSONS})


@require_safe
def lesson(request: HttpRequest, slug: str) -> HttpResponse:
    shown = next((each for each in LESSONS if each.slug == slug), None)
    if shown is None:
        raise Http404
    number, answer = LESSONS.index(shown) + 1, request.GET.get("answer", "")
    quiz = shown.quiz(answer)
    answered = answer in quiz.choices
    context = {
        "lessons": LESSONS,
        "lesson": shown,
        "idea": _(shown.idea),
        "number": number,
        "following": LESSONS[number] if number < len(LESSONS) else None,
        "felt": shown.cards and _felt(shown.cards, with_points=answered or slug != "points"),
        "quiz": quiz,
        "answered": answered,
        "correct": answer == quiz.right,
        "right_label": quiz.choices[quiz.right],
        "reason": quiz.reason,
        "problem": _("Choose one of the answers below.") if answer and not answered else "",
        "rows": ROWS,
        "bets": taught_bets,
        "runs": [range(length) for length in ROAD_RUNS],
    }
    return render(request, "learn/lesson.html", context)


@require_safe
def dealer_drill(request: HttpRequest) -> HttpResponse:
    try:
        step = _drill_step(request)
    except RefusalError as refusal:
        return render(request, "learn/dealer.html", {"problem": refusal.detail}, status=422)
    return render(request, "learn/dealer.html", {**step, "rows": ROWS})


def _drill_step(request: HttpRequest) -> dict[str, Any]:
    given = request.GET
    # Player's third card is chosen with the deal, which steers it to a cell. It waits in the address as `third`.
    if given.keys() & {"player", "banker", "call"}:
        question = dealer.read_question(given.get("player", ""), given.get("banker", ""))
        waiting = [dealer.read_card(given["third"])] if "third" in given else []
    else:
        hands = dealer.deal_case(given.get("case", ""), _random)
        question, waiting = Question(hands.player.cards[:2], hands.banker.cards[:2]), list(hands.player.cards[2:])
    call = dealer.read_call(given["call"]) if given.get("call") else None
    step = {"felt": _felt(question, with_points=bool(call)), "cards": _query(question)}
    if call is None:
        return {**step, "calls": list(Call), "waiting": waiting}
    following = dealer.after_draw(question, waiting[0] if waiting else _random.randrange(DECK_SIZE))
    return {
        **step,
        "answered": True,
        "correct": call is question.answer,
        "right_label": question.answer.label,
        "reason": question.reason(call),
        "cases": dealer.cases_of(question, call),
        "cell": question.cell,
        "following": following and _query(following),
    }
