"""Signing up, in and out."""

from django.contrib import auth
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect
from django.shortcuts import redirect, render
from django.views.decorators.debug import sensitive_post_parameters
from django.views.decorators.http import require_POST

from ganbate import rates
from ganbate.accounts import players
from ganbate.accounts.context import next_url, player_of, sign_in_as
from ganbate.accounts.forms import SignInForm, SignUpForm
from ganbate.accounts.models import LedgerEntry
from ganbate.forms import form_view
from ganbate.refusals import RefusalError


@form_view
@sensitive_post_parameters()
def sign_up(request: HttpRequest) -> HttpResponse:
    guest = player_of(request)
    if guest and not guest.is_guest:
        return redirect("account")
    form = SignUpForm(request.POST if request.method == "POST" else None)
    if form.is_valid():
        rates.SIGN_UPS.count_address(request)
        typed = form.cleaned_data
        try:
            player = players.sign_up(name=typed["username"], password=typed["password"], guest=guest)
        except RefusalError as refusal:
            form.add_error("username", refusal.detail)
        else:
            sign_in_as(request, player)
            return HttpResponseRedirect(next_url(request))
    context = {"form": form, "next": next_url(request)}
    return render(request, "accounts/sign_up.html", context, status=422 if form.errors else 200)


@form_view
@sensitive_post_parameters()
def sign_in(request: HttpRequest) -> HttpResponse:
    guest = player_of(request)
    has_history = bool(guest and guest.is_guest and guest.ledger.filter(kind=LedgerEntry.Kind.DEAL).exists())
    data = request.POST if request.method == "POST" else None
    form = SignInForm(request, guest_has_history=has_history, data=data)
    if form.is_valid():
        auth.logout(request)  # Closes the sockets of whoever was signed in.
        sign_in_as(request, form.get_user())
        return HttpResponseRedirect(next_url(request))
    context = {"form": form, "next": next_url(request), "guest_has_history": has_history}
    return render(request, "accounts/sign_in.html", context, status=422 if form.errors else 200)


@require_POST
def sign_out(request: HttpRequest) -> HttpResponse:
    player = player_of(request)
    if player and player.is_guest:
        raise RefusalError("guest_sign_out", "A guest who signed out could never return. Sign up first.")
    auth.logout(request)
    return redirect("home")
