"""Signing up, in and out."""

from django.conf import settings
from django.contrib import auth
from django.contrib.auth.hashers import make_password
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils import timezone
from django.utils.translation import gettext as _
from django.views.decorators.debug import sensitive_post_parameters
from django.views.decorators.http import require_POST

from ganbate.accounts import players
from ganbate.accounts.context import next_url, player_of, wallet_of
from ganbate.accounts.form_keys import Outcome, act_once, session_of
from ganbate.accounts.forms import SignInForm, SignUpForm
from ganbate.accounts.models import LedgerEntry, Wallet
from ganbate.accounts.play_limits import LimitKind, limit_of
from ganbate.refusals import RefusalError
from ganbate.web import rate_limits
from ganbate.web.forms import form_view
from ganbate.web.refusal_counts import note_refusal


@form_view
@sensitive_post_parameters()
def sign_up(request: HttpRequest) -> HttpResponse:
    guest = player_of(request)
    if guest and not guest.is_guest:
        return redirect("account")
    form = SignUpForm(request.POST if request.method == "POST" else None)
    if form.is_valid():
        rate_limits.SIGN_UPS.count_address(request)
        name, password_hash = form.cleaned_data["username"], make_password(form.cleaned_data["password"])

        def join() -> Outcome:
            player = players.sign_up(name=name, guest=guest, password_hash=password_hash)
            return Outcome(next_url(request), signs_in=session_of(player))

        try:
            return act_once(request, join)
        except RefusalError as refusal:
            note_refusal(request, refusal.code)
            form.add_error("username", refusal.detail)
    context = {"form": form, "next": next_url(request)}
    return render(request, "accounts/sign_up.html", context, status=422 if form.errors else 200)


@form_view
@sensitive_post_parameters()
def sign_in(request: HttpRequest) -> HttpResponse:
    wallet = wallet_of(request)
    has_history = bool(wallet and wallet.player.is_guest and _has_something_to_lose(wallet))
    data = request.POST if request.method == "POST" else None
    form = SignInForm(request, guest_has_history=has_history, data=data)
    if form.is_valid():
        auth.logout(request)  # This closes the sockets of whoever was signed in.
        return act_once(request, lambda: Outcome(next_url(request), signs_in=session_of(form.get_user())))
    context = {"form": form, "next": next_url(request), "guest_has_history": has_history}
    return render(request, "accounts/sign_in.html", context, status=422 if form.errors else 200)


def _has_something_to_lose(wallet: Wallet) -> bool:
    guest = wallet.player
    return bool(
        wallet.is_on_break
        or wallet.reminder_minutes
        or any(limit_of(wallet, kind, timezone.now()).cents for kind in LimitKind)
        or guest.ledger.exclude(kind=LedgerEntry.Kind.WELCOME).exists()
        or guest.api_tokens.exists()
        or guest.strategies.exists()
        or guest.memberships.filter(room__closed_at=None).exists()
        or guest.seed_pairs.count() > 2  # The table rotates the first seed pair by itself.
    )


@require_POST
def sign_out(request: HttpRequest) -> HttpResponse:
    player = player_of(request)
    if player and player.is_guest:
        raise RefusalError("guest_sign_out", _("A guest who signed out could never return. Sign up first."))
    auth.logout(request)
    return redirect(settings.LOGOUT_REDIRECT_URL)
