"""The page of a player's strategies, which also previews a strategy's link or an import."""

from collections.abc import Sequence
from typing import Any
from urllib.parse import urlencode

from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.utils.http import content_disposition_header
from django.utils.translation import gettext as _
from django.utils.translation import ngettext
from django.views.decorators.http import require_safe

from casino.baccarat.table import Table
from casino.baccarat.tables import DEFAULT_TABLE
from casino.strategies import saved
from casino.strategies.files import formats, preview
from casino.strategies.files.rows import Row
from casino.strategies.links import plain_coins
from casino.strategies.rules import MAX_RULES
from casino.strategies.savable import Savable, SavedSystem
from casino.strategies.sentence import sentence
from casino.strategies.strategy_text import strategy_text
from casino.strategies.wording import describe_rule
from ganbate.accounts.context import player_of, signed_in_player
from ganbate.accounts.form_keys import Outcome, act_once, take_secret
from ganbate.refusals import RefusalError
from ganbate.web import rate_limits
from ganbate.web.forms import form_view
from ganbate.web.refusal_counts import note_refusal


@form_view
def strategies(request: HttpRequest) -> HttpResponse:
    if request.method == "POST":
        return _posted(request)
    if "strategy" not in request.GET:
        return _list(request, deleted=take_secret(request))
    try:
        found = formats.read_link_query(request.GET.urlencode())
    except RefusalError as refusal:
        note_refusal(request, refusal.code)
        return _list(request, refusal.status, link_error=refusal.detail)
    return _preview(request, preview.first_rows(found, _saved(request)), is_link=True, is_own="own" in request.GET)


@require_safe
@login_required
def export(request: HttpRequest) -> HttpResponse:
    if not (mine := _saved(request)):
        raise RefusalError("no_strategies", _("You have no saved strategies to export."))
    disposition = content_disposition_header(as_attachment=True, filename="ganbate-strategies.json") or ""
    text = formats.export_text(mine.items())
    return HttpResponse(text, content_type="application/json", headers={"Content-Disposition": disposition})


@login_required
def _posted(request: HttpRequest) -> HttpResponse:
    """Every form posts to the page's own address, so that a reload of its answer finds the page."""
    if "delete" in request.POST or "undo" in request.POST:
        return act_once(request, lambda: _delete_or_undo(request))
    rate_limits.IMPORTS.count_player(signed_in_player(request).pk)
    if "found" in request.POST:
        return _save(request)
    return _import(request)


def _import(request: HttpRequest) -> HttpResponse:
    text, upload = request.POST.get("text"), request.FILES.get("file")
    if text is None and not upload:
        return _list(request, 422, file_error=_("Choose a file first."))
    try:
        found = formats.read_import(upload.read() if upload else (text or "").encode())
    except RefusalError as refusal:
        note_refusal(request, refusal.code)
        return _list(request, refusal.status, text=text, **{"file_error" if upload else "text_error": refusal.detail})
    return _preview(request, preview.first_rows(found, _saved(request)))


def _save(request: HttpRequest) -> HttpResponse:
    rows = preview.posted_rows(request.POST)
    if "scale" in request.POST:
        return _preview(request, rows)
    preview.check_names(rows, _saved(request))
    if reason := _why_not_save(rows):
        return _preview(request, rows, 422, error=reason)
    chosen = {row.name: row.rules for row in rows if row.is_chosen}
    base_bets = {row.name: row.base_bet_cents for row in rows if row.is_chosen}

    def add() -> Outcome:
        saved.add_strategies(player=signed_in_player(request), strategies=chosen, base_bets=base_bets)
        if len(chosen) == 1:
            return Outcome(request.path, _("Saved “%(name)s”.") % {"name": next(iter(chosen))})
        message = ngettext("Saved %(count)s strategy.", "Saved %(count)s strategies.", len(chosen))
        return Outcome(request.path, message % {"count": len(chosen)})

    try:
        return act_once(request, add)
    except RefusalError as refusal:
        note_refusal(request, refusal.code)
        return _preview(request, rows, refusal.status, error=refusal.detail)


def _why_not_save(rows: Sequence[Row]) -> str:
    chosen = [row for row in rows if row.is_chosen]
    if any(row.is_rescaled and not row.obstacle for row in rows):
        return _("Nothing was saved yet. Check the scaled amounts, and then save.")
    if not chosen and len(rows) == 1 and rows[0].left_out:
        return _("Nothing was saved. To save it without the blocks that are left out, tick the box below them.")
    if not chosen:
        return _("Nothing was saved. Tick the strategies that you want.")
    if any(row.error for row in chosen):
        return _("Nothing was saved. Change each name that is marked below.")
    for row in chosen:
        if row.obstacle:
            return _("“%(name)s” is not ready, so nothing was saved. %(reason)s") % {
                "name": row.name,
                "reason": row.base_error or row.obstacle,
            }
    return ""


def _delete_or_undo(request: HttpRequest) -> Outcome:
    player, form = signed_in_player(request), request.POST
    if "undo" in form:
        name = saved.undo_deletion(player=player, deleted=form.get("undo", ""))
        return Outcome(request.path, _("“%(name)s” is back.") % {"name": name})
    if deleted := saved.delete_strategy(player=player, name=form.get("delete", "")):
        return Outcome(request.path, _("Deleted “%(name)s”.") % {"name": form["delete"]}, secret=deleted)
    return Outcome(request.path, _("That strategy had been deleted already."))


def _saved(request: HttpRequest) -> dict[str, Savable]:
    return saved.strategies_of(player) if (player := player_of(request)) else {}


def _list(request: HttpRequest, status: int = 200, **context: Any) -> HttpResponse:
    player = player_of(request)
    base_bets = dict(player.strategies.values_list("name", "base_bet_cents")) if player else {}
    context["strategies"] = [
        {
            "name": name,
            "link": request.build_absolute_uri(f"{request.path}?{formats.link_query(name, rules)}"),
            **_shown(rules, base_bets.get(name)),
        }
        for name, rules in _saved(request).items()
    ]
    context |= {
        "table_url": reverse(DEFAULT_TABLE.slug),
        "max_strategies": saved.MAX_SAVED_STRATEGIES,
        "max_bytes": formats.MAX_IMPORT_BYTES,
        "too_large": formats.too_large_message(),
    }
    return render(request, "strategies/files/list.html", context, status=status)


def _preview(request: HttpRequest, rows: Sequence[Row], status: int = 200, **context: Any) -> HttpResponse:
    context |= {
        "rows": [(row, _shown(row.found.rules)) for row in rows],
        "found": preview.pack(rows),
        "can_save": not all(row.found.problem for row in rows),
        "has_rules": any(isinstance(row.found.rules, tuple) for row in rows),
        "max_rules": MAX_RULES,
    }
    return render(request, "strategies/files/preview.html", context, status=status)


def _shown(rules: Savable, base_bet_cents: int | None = None) -> dict[str, Any]:
    """Return a strategy in words, and the links that use it."""
    if isinstance(rules, SavedSystem):
        return {"sentence": sentence(rules.plan), "table": rules.table, **_links(rules.table, rules.query)}
    base_bet = {"banker": plain_coins(base_bet_cents)} if base_bet_cents else {}
    query = urlencode({**base_bet, "strategy": strategy_text(rules)})
    return {"words": list(map(describe_rule, rules)), **_links(DEFAULT_TABLE, query)}


def _links(table: Table, query: str) -> dict[str, str]:
    return {"lab_url": f"{reverse('lab')}?{query}&strategy=flat", "play_url": f"{reverse(table.slug)}?{query}"}
