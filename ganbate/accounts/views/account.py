from collections.abc import Callable
from typing import Any

from django import forms
from django.conf import settings
from django.contrib import auth
from django.contrib.auth.decorators import login_required
from django.contrib.auth.hashers import make_password
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext as _
from django.views.decorators.debug import sensitive_post_parameters
from django.views.decorators.http import require_POST

from ganbate.accounts import players, tokens
from ganbate.accounts.context import signed_in_player, wallet_of
from ganbate.accounts.form_keys import Outcome, act_once, session_of, take_secret
from ganbate.accounts.forms import DeletionForm, EmailForm, PasswordForm, TokenForm
from ganbate.accounts.models import UNNAMED_TOKEN, Player
from ganbate.accounts.play_limits import LimitKind, check_not_suspended, describe_break, limit_of
from ganbate.refusals import RefusalError
from ganbate.web.forms import form_view
from ganbate.web.refusal_counts import note_refusal


def _page(request: HttpRequest, **given: Any) -> HttpResponse:
    """Render the account page, with any form that was just posted in place of its blank one."""
    player = signed_in_player(request)
    wallet, now = wallet_of(request), timezone.now()
    context = {
        "limits": {kind: limit_of(wallet, kind, now) for kind in LimitKind} if wallet else {},
        "on_break": wallet and wallet.break_until and wallet.is_on_break and describe_break(wallet.break_until),
        "token_form": TokenForm(),
        "password_form": PasswordForm(player, auto_id="password_%s"),
        "email_form": EmailForm(player, auto_id="email_%s", initial={"email": player.email}),
        "deletion_form": DeletionForm(player, auto_id="deletion_%s"),
        "tokens": player.api_tokens.order_by("-pk"),
        "mail_is_set_up": settings.MAIL_IS_SET_UP,
        "guests_kept_days": players.GUESTS_KEPT_DAYS,
    }
    refused = any(isinstance(form, forms.Form) and form.errors for form in given.values())
    return render(request, "accounts/account.html", context | given, status=422 if refused else 200)


def _section(name: str) -> str:
    return f"{reverse('account')}#{name}"


def _account_holder(request: HttpRequest) -> Player:
    player = signed_in_player(request)
    if player.is_guest:
        raise RefusalError("guest", _("This is for accounts, and you are playing as a guest. Sign up first."))
    return player


@form_view
@login_required
def account(request: HttpRequest) -> HttpResponse:
    """Show the account page, or on a POST make an API token.

    A browser's form has a form key, and is redirected to a page that shows the token. A post with no form key, such as
    a script's, gets the token in the response itself.
    """
    if request.method != "POST":
        return _page(request, new_token=take_secret(request))
    form = TokenForm(request.POST)

    def make() -> str:
        player = signed_in_player(request)
        with players.locked_player(player) as current:
            # A password reset revokes every token. If one happened while this request waited for the lock, a token made
            # now would survive it, so refuse.
            if current.get_session_auth_hash() != player.get_session_auth_hash():
                raise RefusalError(
                    "signed_out", _("Your sign-in has ended, so nothing was done. Sign in and try again.")
                )
            return tokens.create_token(player=player, label=form.cleaned_data["label"] or UNNAMED_TOKEN)

    if form.is_valid():
        try:
            if "form_key" not in request.POST:
                return _page(request, new_token=make())
            return act_once(request, lambda: Outcome(_section("tokens"), secret=make()))
        except RefusalError as refusal:
            note_refusal(request, refusal.code)
            form.add_error("label", refusal.detail)
    return _page(request, token_form=form)


@require_POST
@login_required
def revoke_token(request: HttpRequest, token_id: int) -> HttpResponse:
    def revoke() -> Outcome:
        tokens.revoke_token(player=signed_in_player(request), token_id=token_id)
        return Outcome(_section("tokens"), _("That token no longer works."))

    return act_once(request, revoke)


@form_view
@login_required
@sensitive_post_parameters()
def change_password(request: HttpRequest) -> HttpResponse:
    if request.method != "POST":
        return redirect("account")
    form = PasswordForm(_account_holder(request), request.POST, auto_id="password_%s")
    if not form.is_valid():
        return _page(request, password_form=form)
    player, password_hash = form.player, make_password(form.cleaned_data["new_password"])

    def change() -> Outcome:
        done = tokens.with_revocation_notice(
            player, _("Your password is changed, and your other browsers are signed out.")
        )
        players.set_password(player=player, password_hash=password_hash)
        return Outcome(_section("password"), done, signs_in=session_of(player))

    return act_once(request, change)


@form_view
@login_required
@sensitive_post_parameters()
def change_email(request: HttpRequest) -> HttpResponse:
    if request.method != "POST":
        return redirect("account")
    form = EmailForm(_account_holder(request), request.POST, auto_id="email_%s")
    if not form.is_valid():
        return _page(request, email_form=form)

    def change() -> Outcome:
        players.set_email(player=form.player, email=(email := form.cleaned_data["email"]))
        return Outcome(_section("email"), _("Your email is saved.") if email else _("Your email is removed."))

    return act_once(request, change)


@require_POST
@login_required
def sign_out_everywhere(request: HttpRequest) -> HttpResponse:
    player = _account_holder(request)
    done = tokens.with_revocation_notice(player, _("You are signed out in every browser."))
    return _leave(request, players.sign_out_everywhere, player, done)


@form_view
@login_required
@sensitive_post_parameters()
def delete(request: HttpRequest) -> HttpResponse:
    if request.method != "POST":
        return redirect("account")
    form = DeletionForm(signed_in_player(request), request.POST, auto_id="deletion_%s")
    if not form.is_valid():
        return _page(request, deletion_form=form)
    check_not_suspended(form.player)
    return _leave(request, players.begin_deletion, form.player, _("Your account is deleted, with all that it held."))


def _leave(request: HttpRequest, service: Callable[..., None], player: Player, done: str) -> HttpResponse:
    def leave() -> Outcome:
        service(player=player)
        auth.logout(request)
        return Outcome(reverse("sign-in"), done)

    return act_once(request, leave)
