"""The lab's page, which loads its results and follows their progress with htmx."""

from typing import Any

from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.http import require_POST, require_safe
from django_htmx.http import HttpResponseClientRedirect

from casino.baccarat.rebate import DAILY_ALLOWANCE_CENTS
from casino.baccarat.spots import MAIN_SPOTS
from casino.baccarat.tables import DEFAULT_TABLE, table_named
from casino.baccarat.wagers import total_stake_cents
from casino.settlement.player_state import player_state_of
from casino.strategies import wording
from casino.strategies.forms import read_plan
from casino.strategies.lab.comparison import compare, play_url
from casino.strategies.lab.setup import Setup, read_setup, with_defaults
from casino.strategies.lab.simulations import kept_results, percent_done, setup_steps
from casino.strategies.plans import Plan, check_table, first_wagers
from casino.strategies.presets import Preset
from casino.strategies.saved import strategies_of
from casino.strategies.simulation import results as limits
from casino.strategies.strategy_text import strategy_text
from casino.strategies.systems import Strategy
from ganbate.accounts.context import player_of, signed_in_player
from ganbate.refusals import RefusalError
from ganbate.web import rate_limits
from ganbate.web.htmx import is_htmx
from ganbate.web.refusal_counts import note_refusal
from ganbate.web.slices import finish


@require_safe
def lab(request: HttpRequest) -> HttpResponse:
    form = with_defaults(request.GET)
    try:
        setup = read_setup(form)
    except RefusalError as refusal:
        note_refusal(request, refusal.code)
        return _page(request, form, status=refusal.status, refusal=refusal)
    # Redirect to an address that holds the whole set-up and its seed, so that a copied link gives the same results.
    if request.GET and dict(request.GET.lists()) != dict(QueryDict(setup.query).lists()):
        return redirect(f"{reverse('lab')}?{setup.query}")
    return _page(request, form, setup=setup)


@require_safe
def results(request: HttpRequest) -> HttpResponse:
    """Answer htmx with the results alone, and a browser without scripts with the whole page."""
    setup = read_setup(form := with_defaults(request.GET))
    rate_limits.SIMULATIONS.count_address(request)
    if not (simulated := kept_results.get(setup)):
        setup, simulated = finish(request, setup_steps(setup))
    found = compare(setup, simulated, _saved_names(request))
    return render(request, "strategies/lab/results.html", found) if is_htmx(request) else _page(request, form, **found)


@require_safe
def progress(request: HttpRequest) -> HttpResponse:
    """Answer with nothing new if the simulation is waiting its turn, or another worker has it."""
    percent = percent_done.get(read_setup(with_defaults(request.GET)))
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
    headers = {"Ganbate-Plan": play_url(setup, plan)}
    return HttpResponseClientRedirect(f"{reverse('lab')}?{setup.query}", headers=headers)


def _saved_names(request: HttpRequest) -> dict[Strategy, str]:
    """Return what this player calls their own rules. The address holds no names, so a friend sees none."""
    player = player_of(request)
    return {rules: name for name, rules in strategies_of(player).items()} if player else {}


def _page(request: HttpRequest, form: QueryDict, *, status: int = 200, **more: Any) -> HttpResponse:
    chosen, line = [text for text in form.getlist("strategy") if text.strip()], form.get("line", "")
    choices = {preset.value: str(name) for preset, (name, _about) in wording.PRESETS.items()}
    choices |= {strategy_text(rules): name for rules, name in _saved_names(request).items()}
    unnamed = [text for text in chosen if text not in choices and not text.startswith(Preset.LABOUCHERE)]
    for place, text in enumerate(chosen):
        name, _space, numbers = text.partition(" ")
        if name == Preset.LABOUCHERE and line in ("", numbers):
            chosen[place], line = name, numbers
        elif name == Preset.LABOUCHERE:
            choices.setdefault(text, f"{choices[name]} {numbers}")
        else:
            name = wording.name_of_rules(text.count(";") + 1)
            has_namesake = sum(other.count(";") == text.count(";") for other in unnamed) > 1
            choices.setdefault(text, f"{name} ({place + 1})" if has_namesake else name)
    context = {
        "typed": form,
        "stakes": [(spot, form.get(spot, "")) for spot in DEFAULT_TABLE.spots],
        "has_side_bets": any(form.get(spot) for spot in DEFAULT_TABLE.spots if spot not in MAIN_SPOTS),
        "choices": choices,
        "chosen": [*chosen, *[""] * (limits.MAX_STRATEGIES - len(chosen))][: limits.MAX_STRATEGIES],
        "line": line,
        "limits": limits,
        "allowance_cents": DAILY_ALLOWANCE_CENTS,
    }
    return render(request, "strategies/lab/page.html", context | more, status=status)
