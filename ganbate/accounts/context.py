"""The player and wallet behind a request, for views and templates."""

from typing import Any

from django.conf import settings
from django.contrib import auth
from django.core.exceptions import PermissionDenied
from django.http import HttpRequest
from django.shortcuts import resolve_url
from django.utils.functional import SimpleLazyObject
from django.utils.http import url_has_allowed_host_and_scheme

from ganbate.accounts.models import Player, Wallet
from ganbate.db.prepared import Prepared, Slot

_WALLET = Prepared(Wallet.objects.filter(player=Slot("player")))


def player_of(request: HttpRequest) -> Player | None:
    # `request.user` may be a lazy proxy, which makes every attribute slow to read, so return the player behind it.
    return getattr(request.user, "_wrapped", request.user) if isinstance(request.user, Player) else None


def signed_in_player(request: HttpRequest) -> Player:
    """Return the request's player, in a view behind `login_required`."""
    if player := player_of(request):
        return player
    raise PermissionDenied


def sign_in_as(request: HttpRequest, player: Player) -> None:
    auth.login(request, player, backend="ganbate.accounts.sessions.SignedInPlayers")


def wallet_of(request: HttpRequest) -> Wallet | None:
    player = player_of(request)
    # Nearly every page shows the wallet, and the ORM would take half a millisecond to build this query.
    if player and not Player.wallet.is_cached(player) and (found := _WALLET.first(player=player.pk)):
        player.wallet = found
    return getattr(player, "wallet", None)


def next_url(request: HttpRequest) -> str:
    """Return where a form leads next: the page of this site that was asked for, or else the table."""
    url = request.POST.get("next") or request.GET.get("next", "")
    is_ours = url.startswith("/") and url_has_allowed_host_and_scheme(url, None)
    return url if is_ours else resolve_url(settings.LOGIN_REDIRECT_URL)


def wallet(request: HttpRequest) -> dict[str, Any]:
    return {"wallet": SimpleLazyObject(lambda: wallet_of(request))}
