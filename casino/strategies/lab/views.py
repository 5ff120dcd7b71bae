"""The lab's page, which loads its results and follows their progress with htmx."""

from typing import Any
from urllib.parse import urlencode

from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.http import require_POST, require_safe
from django_htmx.http import HttpResponseClientRedirect

from casino.baccarat.rebate import DAILY_ALLOWANCE_CENTS
from casino.baccarat.tables import table_named
from casino.baccarat.wagers import total_stake_cents
from casino.settlement.player_state import player_state_of
from casino.strategies import wording
from casino.strategies.forms import read_plan
from casino.strategies.lab.answer import runs_csv
from casino.strategies.lab.builder import BuilderForm
from casino.strategies.lab.comparison import compare
from casino.strategies.lab.examples import own_examples
from casino.strategies.lab.setup import Setup
from casino.strategies.lab.setup_form import SetupForm, read_setup
from casino.strategies.lab.simulations import kept_results, percent_done, setup_steps
from casino.strategies.links import play_url
from casino.strategies.plans import Plan, check_table, first_wagers
from casino.strategies.presets import Preset
from casino.strategies.savable import strategy_in
from casino.strategies.saved import strategies_of
from casino.strategies.simulation import results as limits
from casino.strategies.systems import Strategy
from ganbate.accounts.context import player_of, signed_in_player
from ganbate.web import rate_limits
from ganbate.web.htmx import is_htmx
from ganbate.web.refusal_counts import note_refusal
from ganbate.web.slices import finish


@require_safe
def lab(request: HttpRequest) -> HttpResponse:
    form = SetupForm(request.GET)
    if request.GET.get("go") == "own-shoes":
        return redirect(f"{reverse('lab-shoes')}?{BuilderForm(request.GET).query_so_far}")
    if form.was_edited or not form.is_valid():
        return _page(request, form)
    setup, goal = form.setup, request.GET.get("go")
    if goal == "save":
        name = _saved_names(request).get(form.plan.strategy) or wording.strategy_name(form.plan)
        return redirect(f"{reverse('strategies-page')}?own=1&{form.query}&{urlencode({'name': name})}")
    # Redirect to an address that holds the whole set-up and its seed, so that a copied link gives the same results.
    if request.GET and dict(request.GET.lists()) != dict(QueryDict(setup.query).lists()):
        return redirect(f"{reverse('lab')}?{setup.query}")
    return _page(request, form, setup=setup)


@require_safe
def preview(request: HttpRequest) -> HttpResponse:
    """Answer with the builder's system as a sentence and on one shoe's roads, or else with its problems."""
    return render(request, "strategies/lab/preview.html", {"form": BuilderForm(request.GET)})


@require_safe
def results(request: HttpRequest) -> HttpResponse:
    """Answer htmx with the results alone, and a browser without scripts with the whole page."""
    form = SetupForm(request.GET)
    if refusal := form.refusal:
        raise refusal
    found = compare(*_simulated(request, form.setup), _saved_names(request))
    if is_htmx(request):
        return render(request, "strategies/lab/results.html", found)
    return _page(request, form, **found)


@require_safe
def download(request: HttpRequest) -> HttpResponse:
    setup, simulated = _simulated(request, read_setup(request.GET))
    headers = {"Content-Disposition": 'attachment; filename="ganbate-lab.csv"'}
    return HttpResponse(runs_csv(setup.plans, simulated), content_type="text/csv", headers=headers)


def _simulated(request: HttpRequest, setup: Setup) -> tuple[Setup, list[limits.Result]]:
    rate_limits.SIMULATIONS.count_address(request)
    return (setup, kept) if (kept := kept_results.get(setup)) else finish(request, setup_steps(setup))


@require_safe
def progress(request: HttpRequest) -> HttpResponse:
    """Answer with nothing new if the simulation is waiting its turn, or another worker has it."""
    percent = percent_done.get(read_setup(request.GET))
    return (
        HttpResponse(status=204)
        if percent is None
        else render(request, "strategies/lab/progress.html", {"percent": percent})
    )


@require_POST
@login_required
def open_with_plan(request: HttpRequest) -> HttpResponse:
    """Lead from the auto-bet panel to the lab, with the panel's plan beside flat betting."""
    plan, table = read_plan(request.POST), table_named(request.POST.get("table", ""))
    check_table(table, plan)
    flat = Plan(
        plan.wagers, plan.deals, Preset.FLAT, plan.stop_loss_cents, plan.stop_profit_cents, plan.min_total_cents
    )
    balance_cents = player_state_of(signed_in_player(request)).wallet.balance_cents
    bankroll_cents = min(max(balance_cents, total_stake_cents(first_wagers(plan))), limits.MAX_BANKROLL_CENTS)
    plans = (plan,) if plan == flat else (plan, flat)
    # The rebate is off, because large stakes miss it and the two would then seem to face different edges.
    setup = Setup(table, plans, bankroll_cents, rebate=False)
    # The panel replaces the page's address with this link, so that Back restores the plan.
    headers = {"Ganbate-Plan": play_url(setup.table, plan)}
    return HttpResponseClientRedirect(f"{reverse('lab')}?{setup.query}", headers=headers)


def _saved_names(request: HttpRequest) -> dict[Strategy, str]:
    """Return what this player calls their own strategies. The address holds no names, so a friend sees none."""
    player = player_of(request)
    return {strategy_in(saved): name for name, saved in strategies_of(player).items()} if player else {}


def _page(request: HttpRequest, form: SetupForm, **more: Any) -> HttpResponse:
    # A system that is still being written is not refused, though its problems are shown.
    if refusal := None if form.was_edited else form.refusal:
        note_refusal(request, refusal.code)
    context = {
        "form": form,
        "form_path": reverse("lab"),
        "own_examples": own_examples(player_of(request)),
        "choices": form.choices_to_compare(_saved_names(request)),
        "limits": limits,
        "allowance_cents": DAILY_ALLOWANCE_CENTS,
    }
    return render(request, "strategies/lab/page.html", context | more, status=422 if refusal else 200)
