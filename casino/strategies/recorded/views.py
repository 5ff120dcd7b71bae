"""The lab's page for a player's own shoes. Every press sends its one form, and nothing is stored."""

from collections.abc import Generator
from dataclasses import dataclass
from typing import Any

from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.http import content_disposition_header
from django.views.decorators.csrf import csrf_exempt
from django.views.decorators.http import require_http_methods

from casino.baccarat.tables.classic import TABLE
from casino.baccarat.wagers import total_stake_cents
from casino.strategies.lab.builder import BuilderForm
from casino.strategies.lab.examples import own_examples
from casino.strategies.plans import Plan
from casino.strategies.recorded import sources
from casino.strategies.recorded.answer import answer_of
from casino.strategies.recorded.backtest import Backtest, backtest_steps, check_recorded, fair_play_steps
from casino.strategies.recorded.findings import LONGEST_REAL_SHOE, MAX_BYTES, Findings, UnansweredError, too_large
from casino.strategies.recorded.first_roads import first_roads
from casino.strategies.recorded.spreadsheet import csv_steps
from casino.strategies.simulation.fair_shoes import FairPlay
from ganbate.accounts.context import player_of
from ganbate.refusals import RefusalError
from ganbate.web import rate_limits
from ganbate.web.htmx import is_htmx
from ganbate.web.refusal_counts import note_refusal
from ganbate.web.slices import finish, in_this_language

# Past this many hands, the fair shoes can take seconds. The script then asks for the `figures` first, without them.
_QUICK_HANDS = 5000


@dataclass
class _Done:
    """How far the work got."""

    found: Findings
    refusal: RefusalError | None = None
    played: tuple[Backtest, FairPlay | None] | None = None
    why_not_compared: str = ""
    csv: str = ""


# The form changes nothing, and the scoreboard sends it from a page that may have been kept for weeks without a token.
@csrf_exempt
@require_http_methods(["GET", "HEAD", "POST"])
def own_shoes(request: HttpRequest) -> HttpResponse:
    """`go` says what is wanted: `read`, `figures`, `test`, `csv`, or to leave for `simulated` shoes or to `save`."""
    fields = (request.POST or request.GET).copy()
    source, (form, unfit) = sources.Source(request), _builder(fields)
    goal = fields.get("go") or ("read" if request.method != "POST" or form.is_link or form.was_edited else "test")
    if goal in ("simulated", "save"):
        return redirect(f"{reverse('lab')}?{form.query_so_far}{'&go=save' * (goal == 'save' and form.is_valid())}")

    plan = form.plan if goal in ("figures", "test", "csv") and form.is_valid() and not unfit else None
    done = _work(request, source, plan, goal) if goal != "read" or not source.is_empty else None
    if done and done.csv:
        headers = {"Content-Disposition": content_disposition_header(True, "ganbate-backtest.csv")}
        return HttpResponse(done.csv, content_type="text/csv; charset=utf-8", headers=headers)

    context = {"form": form, "source": source, "unfit": unfit, "was_tested": goal != "read"}
    context |= _shown(done, plan) if done else {}
    form.sent["preview_winners"] = done.found.shoes[0][:LONGEST_REAL_SHOE] if done and not done.refusal else ""
    refusal = done and done.refusal
    if refusal:
        note_refusal(request, refusal.code)
    status = refusal.status if refusal else 422 if goal != "read" and not plan else 200
    if is_htmx(request):
        return render(request, "strategies/recorded/parts.html", context, status=status)
    page = {
        "form_path": request.path,
        "own_examples": own_examples(player_of(request)),
        "max_bytes": MAX_BYTES,
        "too_large": too_large().detail,
    }
    return render(request, "strategies/recorded/page.html", context | page, status=status)


def _builder(fields: QueryDict) -> tuple[BuilderForm, str]:
    """Return the builder, and why its system cannot be played on recorded shoes if it cannot."""
    fields = fields.copy()
    for name in (*sources.FIELDS, "go", "table", "preview_winners"):
        fields.pop(name, None)
    if not (form := BuilderForm(fields)).is_valid():
        return form, ""
    try:
        check_recorded(form.plan)
    except RefusalError as refusal:
        return form, refusal.detail
    form.chosen_table = TABLE
    return form, ""


def _work(request: HttpRequest, source: sources.Source, plan: Plan | None, goal: str) -> _Done:
    """A refusal is returned and not raised, so that the page comes back with all that was typed."""
    try:
        (rate_limits.SIMULATIONS if plan else rate_limits.IMPORTS).count_address(request)
        found, reading = source.reading()
    except RefusalError as refusal:
        return _Done(Findings({}), refusal)
    return finish(request, in_this_language(_steps(_Done(found), reading, plan, goal)))


def _steps(
    done: _Done, reading: Generator[None, None, None], plan: Plan | None, goal: str
) -> Generator[object, None, _Done]:
    try:
        yield from reading
    except RefusalError as refusal:
        done.refusal = refusal
        return done
    if plan:
        test = yield from backtest_steps(plan, done.found.shoes)
        if goal == "csv":
            done.csv = yield from csv_steps(done.found, test, total_stake_cents(plan.wagers))
            return done
        done.played = test, None
        try:
            if goal == "test" or done.found.hands <= _QUICK_HANDS:
                done.played = test, (yield from fair_play_steps(plan, done.found.shoes, test))
        except RefusalError as refusal:
            done.why_not_compared = refusal.detail
    return done


def _shown(done: _Done, plan: Plan | None) -> dict[str, Any]:
    found, questions = done.found, list(done.found.questions.values())
    if isinstance(done.refusal, UnansweredError):
        return {"questions": [*questions, done.refusal.question], "is_asking": True}
    if done.refusal:
        return {"questions": questions, "refusal": done.refusal}
    answer = answer_of(plan, found, *done.played) if plan and done.played else None
    shown = {"questions": questions, "found": found, "first_roads": first_roads(found)}
    return shown | {"answer": answer, "why_not_compared": done.why_not_compared}
