"""The auto-bet sheet, as fragments for htmx. Runs themselves go over the socket."""

import json
import secrets
from typing import Any

from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST, require_safe

from casino.baccarat.table import Table
from casino.baccarat.tables import DEFAULT_TABLE, table_named
from casino.forms import read_wagers
from casino.settlement.player_state import player_state_of
from casino.strategies import saved, wording
from casino.strategies.dry_run import dry_run_steps
from casino.strategies.forms import NEW_RULE, read_plan, read_rule_records, read_system, rule_row
from casino.strategies.links import DEFAULT_DEALS, plan_fields, read_linked_plan, system_query
from casino.strategies.plans import MAX_RUN_DEALS, Plan, check_table
from casino.strategies.presets import Preset
from casino.strategies.purses import purse_of
from casino.strategies.report import place_among_simulated, report_of, simulated_like
from casino.strategies.rules import MAX_RULES, rule_record
from casino.strategies.runs import last_finished_run
from casino.strategies.savable import SavedSystem, savable_record, saved_system
from casino.strategies.sentence import sentence
from casino.strategies.simulation.results import check_first_stake
from casino.strategies.spread import spread_of
from casino.strategies.strategy_json import strategy_record
from ganbate.accounts.context import signed_in_player
from ganbate.accounts.models import Player
from ganbate.refusals import ConflictError
from ganbate.web import rate_limits
from ganbate.web.slices import finish


@require_safe
@login_required
def sheet(request: HttpRequest) -> HttpResponse:
    """Answer with the form. Given the query of a "Play this" link, fill it in with that plan."""
    new_rows = [rule_row(NEW_RULE)]
    context = {
        **wording.RULE_CHOICES,
        "presets": wording.PRESETS,
        "typed": {"preset": Preset.FLAT, "deals": DEFAULT_DEALS},
        "mode": "preset",
        "rows": new_rows,
        "new_rows": new_rows,
        "max_rules": MAX_RULES,
        "max_deals": MAX_RUN_DEALS,
        "strategies": _listed(signed_in_player(request)),
    }
    if "strategy" in request.GET:
        plan, table = read_linked_plan(request.GET), table_named(request.GET.get("table", DEFAULT_TABLE.slug))
        check_table(table, plan)
        context |= {**_filled_in(table, plan), "name": saved.saved_name(signed_in_player(request), plan.strategy)}
    return render(request, "strategies/form.html", context)


def _listed(player: Player) -> list[tuple[str, str]]:
    """Return each saved strategy's name and, for a system, the link that lays it out at its own table."""
    return [
        (name, f"{reverse(each.table.slug)}?{each.query}" if isinstance(each, SavedSystem) else "")
        for name, each in saved.strategies_of(player).items()
    ]


def _filled_in(table: Table, plan: Plan) -> dict[str, Any]:
    typed = {**plan_fields(plan), "preset": Preset.FLAT}
    context: dict[str, Any] = {"typed": typed, "stakes": json.dumps(dict(plan.wagers))}
    if isinstance(plan.strategy, Preset):
        typed |= {"preset": plan.strategy, "line": " ".join(map(str, plan.line))}
    elif isinstance(plan.strategy, tuple):
        context |= {"mode": "custom", "rows": [rule_row(rule_record(rule)) for rule in plan.strategy]}
    else:
        context |= {
            "mode": "system",
            "system": json.dumps(strategy_record(plan.strategy)),
            "sentence": sentence(plan, names_base_bet=False),
            "lab_query": system_query(table, plan),
        }
    return context


@require_POST
@login_required
def simulate(request: HttpRequest) -> HttpResponse:
    table, plan = table_named(request.POST.get("table", "")), read_plan(request.POST)
    check_table(table, plan)
    wallet = player_state_of(signed_in_player(request)).wallet
    purse = purse_of(wallet, to_start=plan)
    check_first_stake(plan, purse.balance_cents)
    rate_limits.DRY_RUNS.count_player(wallet.player_id)
    found = finish(request, dry_run_steps(purse, table, plan, seed=secrets.token_hex(8)))
    name = saved.saved_name(signed_in_player(request), plan.strategy) or wording.strategy_name(plan)
    context = {**spread_of(found, plan), "plan": plan, "table": table, "name": name}
    return render(request, "strategies/dry_run.html", context)


@require_safe
@login_required
def report(request: HttpRequest) -> HttpResponse:
    claim = last_finished_run(signed_in_player(request))
    return render(request, "strategies/report.html", report_of(claim)) if claim else HttpResponse()


@require_safe
@login_required
def report_place(request: HttpRequest, token: str) -> HttpResponse:
    """Answer with the slow part of a report, which needs a simulation. It loads after the rest."""
    player = signed_in_player(request)
    if not (claim := last_finished_run(player)) or claim.token != token:
        return HttpResponse(_("A later run has taken this one’s place."))
    rate_limits.SIMULATIONS.count_player(player.pk)
    found = finish(request, simulated_like(claim))
    return render(request, "strategies/report_place.html", place_among_simulated(claim, found))


@require_POST
@login_required
def strategies(request: HttpRequest) -> HttpResponse:
    """Load, delete or bring back the strategy in the field of that name, or else save the form's rules."""
    player, form = signed_in_player(request), request.POST
    context = dict(wording.RULE_CHOICES)
    if "load" in form:
        if (strategy := player.strategies.filter(name=form["load"]).first()) and isinstance(strategy.rules, list):
            context["rows"] = [rule_row(rule) for rule in strategy.rules]
            context["status"] = _("Loaded “%(name)s”.") % {"name": strategy.name}
        else:
            context["status"] = _("“%(name)s” is no longer saved.") % {"name": form["load"]}
    elif "delete" in form:
        context["deleted"] = saved.delete_strategy(player=player, name=form.get("delete", ""))
        context["status"] = _("Deleted “%(name)s”.") % {"name": form["delete"]}
    elif "undo" in form:
        name = saved.undo_deletion(player=player, deleted=form.get("undo", ""))
        context["status"] = _("“%(name)s” is back.") % {"name": name}
    else:
        context |= _save(player, form)
    return render(request, "strategies/strategies_changed.html", context | {"strategies": _listed(player)})


def _record_in(form: QueryDict) -> saved.Record:
    if form.get("mode") != "system":
        return read_rule_records(form)
    record: saved.Record = savable_record(saved_system(read_system(form), form.get("table"), dict(read_wagers(form))))
    return record


def _save(player: Player, form: QueryDict) -> dict[str, Any]:
    """Save the form's strategy. If the name is taken, ask first. The player agrees by sending it as `replace`."""
    name, rules = saved.name_meant(player, form.get("name", "")), _record_in(form)
    try:
        replaced = saved.save_with_undo(player=player, name=name, rules=rules, may_replace=form.get("replace") == name)
    except ConflictError:
        question = _("Other rules have the name “%(name)s”. Replace them, or choose another name.")
        return {"status": question % {"name": name}, "taken_name": name}
    status = _("Saved “%(name)s”, in place of its older rules.") if replaced else _("Saved “%(name)s”.")
    return {"status": status % {"name": name}, "deleted": replaced}
