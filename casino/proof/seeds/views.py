from django.contrib.auth.decorators import login_required
from django.db.models import OuterRef, Subquery
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_safe

from casino.proof.seeds.rotating import rotate_once
from casino.serializers import serialize_seed_pair
from fairness.forms import RotationForm
from fairness.seed_pairs import active_seed_pair
from fairness.seeds import read_commitment
from ganbate.accounts.context import signed_in_player, wallet_of
from ganbate.accounts.wallets import NoWalletError
from ganbate.db.paging import requested_page
from ganbate.refusals import ConflictError
from ganbate.web.forms import form_view

SEED_PAIRS_PER_PAGE = 10
MAX_SEED_PAIRS_NAMED = 50


@form_view
def fairness(request: HttpRequest) -> HttpResponse:
    """Show the player's seeds and how the scheme works. A POST rotates the seed pair."""
    wallet = wallet_of(request)
    if not wallet:
        if request.method == "POST":
            raise NoWalletError
        return render(request, "proof/seeds/page.html")

    player = wallet.player
    form = RotationForm(request.POST if request.method == "POST" else None)
    status = 422 if form.errors else 200
    if form.is_valid():
        if rotate_once(request, player, form):
            return redirect("fairness")
        status = ConflictError.status
    retired = player.seed_pairs.exclude(retired_at=None).filter(nonce__gt=0)
    context = {
        "form": form,
        "seed_pair": active_seed_pair(player),
        "page": requested_page(request, retired, size=SEED_PAIRS_PER_PAGE),
    }
    return render(request, "proof/seeds/page.html", context, status=status)


@require_safe
@login_required
def revealed_seed_pairs(request: HttpRequest) -> JsonResponse:
    """Return the player's seed pairs that have the given commitments, for the browser's witness to check."""
    seed_pairs = signed_in_player(request).seed_pairs
    named = [read_commitment(each) for each in request.GET.getlist("commitment")[:MAX_SEED_PAIRS_NAMED]]
    following = seed_pairs.filter(pk__gt=OuterRef("pk")).order_by("pk").values("server_seed_hash")[:1]
    found = seed_pairs.filter(server_seed_hash__in=named).annotate(followed_by=Subquery(following))
    records = [serialize_seed_pair(seed_pair) | {"followed_by": seed_pair.followed_by} for seed_pair in found]
    return JsonResponse({record.pop("server_seed_hash"): record for record in records})
