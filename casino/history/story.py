"""The page "Is it fair?", which tells the proof of one deal to someone who knows no cryptography."""

from typing import Any
from uuid import UUID

from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_safe

from casino.history.one_deal import shown_to_anyone
from casino.history.views import for_its_player
from casino.models import Deal, verifier_url
from casino.proof.seeds.rotating import rotate_once
from casino.proof.story.facts import Facts, example_facts, facts_of
from casino.proof.story.python_check import python_check
from casino.rooms.serializers import details_of
from casino.rooms.views import round_claim
from fairness.forms import RotationForm
from fairness.seed_pairs import active_seed_pair
from ganbate.accounts.context import player_of, signed_in_player
from ganbate.web.forms import form_view


@require_safe
def fair(request: HttpRequest) -> HttpResponse:
    """Tell the story of the player's last deal, or of an example if they have played none."""
    player = player_of(request)
    if last := player and player.deals.order_by("pk").last():
        return _deal_page(request, last, RotationForm(), is_last=True)
    facts = example_facts()
    claim = {
        "table": facts.table.slug,
        "server_seed_hash": facts.commitment,
        "server_seed": facts.server_seed,
        "client_seed": facts.client_seed,
        "nonce": facts.nonce,
        "hands": [facts.hands.player.cards, facts.hands.banker.cards],
    }
    return render(request, "proof/story/page.html", _told(facts) | {"claim": claim})


@form_view
@for_its_player
def fair_deal(request: HttpRequest, deal_id: UUID) -> HttpResponse:
    """Tell one deal's story. A POST opens its envelope by rotating its seed pair, unless it is open already."""
    deal = get_object_or_404(signed_in_player(request).deals, public_id=deal_id)
    if request.method != "POST":
        return _deal_page(request, deal, RotationForm())
    if not facts_of(deal).server_seed:
        seed = request.POST.get("client_seed", "")
        form = RotationForm({"client_seed": seed, "next_server_seed_hash": deal.seed_pair.next_server_seed_hash})
        if not form.is_valid():
            return _deal_page(request, deal, form)
        rotate_once(request, deal.player, form)
    return redirect("fair-deal", deal_id)


def _deal_page(request: HttpRequest, deal: Deal, form: RotationForm, *, is_last: bool = False) -> HttpResponse:
    context = _told(facts_of(deal)) | {"own_deal": deal, "form": form, "is_last": is_last}
    if deal.round:
        context["claim"] = round_claim(details_of(deal.round), deal.round.room, deal.player)
    else:
        context |= {"claim": shown_to_anyone(deal)["claim"], "active_seed_pair": active_seed_pair(deal.player)}
    return render(request, "proof/story/page.html", context, status=422 if form.errors else 200)


def _told(facts: Facts) -> dict[str, Any]:
    if not facts.server_seed:
        return {"facts": facts}
    seeds = facts.server_seed, facts.client_seed, facts.nonce
    return {
        "facts": facts,
        "python_check": python_check(facts),
        "verify_url": verifier_url(facts.table.slug, *seeds, facts.commitment, facts.unseen),
        "deck": range(52),
    }
