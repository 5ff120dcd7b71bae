"""The verifier's pages. Its form uses GET, so that a link can carry a whole deal."""

from collections.abc import Iterator
from typing import Any

from django import forms
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.http import content_disposition_header
from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext
from django.views.decorators.http import require_safe

from casino.baccarat.narration import closing_line, narrate
from casino.baccarat.shoe import CARDS_PER_DEAL, cards_burnt_by
from casino.baccarat.table import Table
from casino.baccarat.tables import DEFAULT_TABLE, table_named
from casino.models import table_choices
from casino.proof.verify.offline import render_verifier
from casino.proof.verify.replay import Verification, read_unseen, verify_deal
from fairness import seeds
from ganbate.refusals import RefusalError
from ganbate.web.forms import ReadField

_DEAL_FIELDS = ("server_seed", "client_seed", "nonce")
_MONO = {"class": "mono"}


class VerifyForm(forms.Form):
    game = forms.ChoiceField(
        label=_("Game"),
        choices=[("baccarat", _("Baccarat"))],
        required=False,
        error_messages={"invalid_choice": _("Baccarat is the only game here.")},
    )
    table = forms.ChoiceField(
        label=_("Table"),
        choices=table_choices,
        required=False,
        error_messages={"invalid_choice": _("There is no such table. Pick one from the list.")},
    )
    server_seed = ReadField(
        seeds.read_server_seed, label=_("Server seed"), help_text=_("Revealed when you rotate."), attrs=_MONO
    )
    client_seed = ReadField(seeds.read_client_seed, label=_("Client seed"), attrs=_MONO)
    nonce = ReadField(seeds.read_nonce, label=_("Nonce"), attrs={**_MONO, "inputmode": "numeric"})
    server_seed_hash = ReadField(
        seeds.read_commitment,
        required=False,
        label=_("Commitment (optional)"),
        help_text=_("The server seed’s hash, as you saw it before betting."),
        attrs=_MONO,
    )
    unseen = ReadField(
        str,
        required=False,
        label=_("Unseen cards (shoe tables only)"),
        help_text=_("The 52 digits that the deal records. Leave this blank for a shoe’s first hand."),
        attrs={**_MONO, "inputmode": "numeric"},
    )

    def clean_unseen(self) -> str | None:
        if "table" in self.errors:
            return None
        table = table_named(self.cleaned_data["table"] or DEFAULT_TABLE.slug)
        try:
            return read_unseen(table, self.cleaned_data["unseen"] or "")
        except RefusalError as refusal:
            raise forms.ValidationError(refusal.detail, code=refusal.code) from None


@require_safe
def verify(request: HttpRequest) -> HttpResponse:
    asked = any(name in request.GET for name in _DEAL_FIELDS)
    form = VerifyForm(request.GET) if asked else VerifyForm(initial=request.GET.dict())
    context: dict[str, Any] = {"form": form}
    if form.is_valid():
        given = form.cleaned_data
        table = table_named(given["table"] or DEFAULT_TABLE.slug)
        found = verify_deal(
            table=table, **{name: given[name] for name in (*_DEAL_FIELDS, "server_seed_hash", "unseen")}
        )
        context |= {"given": given, **working(table, found)}
    return render(request, "proof/verify/page.html", context, status=422 if form.errors else 200)


@require_safe
def offline_verifier(request: HttpRequest) -> HttpResponse:
    disposition = content_disposition_header(as_attachment=True, filename="ganbate-verifier.html")
    return HttpResponse(render_verifier(), headers={"Content-Disposition": disposition})


def working(table: Table, found: Verification) -> dict[str, Any]:
    """Return the template context that shows a deal step by step."""
    return {
        "table": table,
        "found": found,
        "block_words": found.block.hex(" ", 4).split(),
        "steps": list(_draw_steps(found)),
        "cards_burnt": None if found.burn_card is None else cards_burnt_by(found.burn_card),
        "decisions": [beat.line for beat in narrate(found.hands) if beat.card is None],
        "closing_line": closing_line(found.hands),
    }


def _draw_steps(found: Verification) -> Iterator[dict[str, Any]]:
    sides = [(pgettext("side", "Player"), found.hands.player), (pgettext("side", "Banker"), found.hands.banker)]
    for step, draw in enumerate(found.draws):
        side, hand = sides[step % 2]
        goes_to = side if step // 2 < len(hand.cards) else None
        yield {
            "bytes": f"{draw.number:08x}",
            "fraction": f"{draw.fraction:.8f}",
            "draw": draw,
            "card": found.pile[draw.item],
            "goes_to": goes_to if step < CARDS_PER_DEAL else str(_("Burn card")),
        }
