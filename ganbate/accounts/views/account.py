"""A player's own account."""

from typing import Any

from django import forms
from django.conf import settings
from django.contrib import auth, messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.debug import sensitive_post_parameters
from django.views.decorators.http import require_POST

from ganbate.accounts import players, tokens
from ganbate.accounts.context import signed_in_player
from ganbate.accounts.forms import DeletionForm, EmailForm, PasswordForm, TokenForm
from ganbate.accounts.limits import check_not_suspended
from ganbate.accounts.models import Player
from ganbate.forms import form_view
from ganbate.refusals import RefusalError


def _page(request: HttpRequest, **given: Any) -> HttpResponse:
    """The account page, with any form that was just posted in place of its blank one."""
    player = signed_in_player(request)
    context = {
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


def _member(request: HttpRequest) -> Player:
    player = signed_in_player(request)
    if player.is_guest:
        raise RefusalError("guest", "This is for accounts, and you are playing as a guest. Sign up first.")
    return player


@form_view
@login_required
def account(request: HttpRequest) -> HttpResponse:
    """A POST makes an API token, which only its own answer shows."""
    if request.method != "POST":
        return _page(request)
    form = TokenForm(request.POST)
    if form.is_valid():
        try:
            label = form.cleaned_data["label"] or "Unnamed"
            return _page(request, new_token=tokens.create_token(player=signed_in_player(request), label=label))
        except RefusalError as refusal:
            form.add_error("label", refusal.detail)
    return _page(request, token_form=form)


@require_POST
@login_required
def revoke_token(request: HttpRequest, token_id: int) -> HttpResponse:
    tokens.revoke_token(player=signed_in_player(request), token_id=token_id)
    messages.success(request, "That token no longer works.")
    return redirect("account")


@form_view
@login_required
@sensitive_post_parameters()
def change_password(request: HttpRequest) -> HttpResponse:
    if request.method != "POST":
        return redirect("account")
    form = PasswordForm(_member(request), request.POST, auto_id="password_%s")
    if not form.is_valid():
        return _page(request, password_form=form)
    players.set_password(player=form.player, password=form.cleaned_data["new_password"])
    auth.update_session_auth_hash(request, form.player)
    messages.success(request, "Your password is changed, and your other browsers are signed out.")
    return redirect("account")


@form_view
@login_required
@sensitive_post_parameters()
def change_email(request: HttpRequest) -> HttpResponse:
    if request.method != "POST":
        return redirect("account")
    form = EmailForm(_member(request), request.POST, auto_id="email_%s")
    if not form.is_valid():
        return _page(request, email_form=form)
    players.set_email(player=form.player, email=form.cleaned_data["email"])
    messages.success(request, "Your email is saved." if form.cleaned_data["email"] else "Your email is removed.")
    return redirect("account")


@require_POST
@login_required
def sign_out_everywhere(request: HttpRequest) -> HttpResponse:
    players.sign_out_everywhere(player=_member(request))
    auth.logout(request)
    messages.success(request, "You are signed out in every browser.")
    return redirect("sign-in")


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
    players.delete_player(player=form.player)
    auth.logout(request)
    messages.success(request, "Your account is deleted, with all that it held.")
    return redirect("sign-in")
