"""The page of limits, breaks and the reminder."""

from collections.abc import Iterator
from typing import Any

from django import forms
from django.contrib.auth.decorators import login_required
from django.contrib.auth.views import redirect_to_login
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect
from django.shortcuts import render
from django.utils import timezone
from django.utils.translation import get_language, gettext_lazy, ngettext, pgettext, pgettext_lazy
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from ganbate.accounts import responsible_play as services
from ganbate.accounts.browser_break import browser_break_until, describe_browser_break
from ganbate.accounts.context import next_url, signed_in_player, wallet_of
from ganbate.accounts.form_keys import Outcome, act_once
from ganbate.accounts.helplines import HELPLINES
from ganbate.accounts.models import Wallet
from ganbate.accounts.play_limits import NEVER, LimitKind, describe_break, limit_of
from ganbate.accounts.wallets import NoWalletError
from ganbate.money import format_coins, parse_coins
from ganbate.refusals import RefusalError
from ganbate.web.forms import ReadField, form_view
from ganbate.web.htmx import is_htmx

_LIMIT: dict[str, Any] = {
    "required": False,
    "show_hidden_initial": True,
    "attrs": {"inputmode": "decimal", "placeholder": gettext_lazy("No limit")},
}


def _read_limit(typed: str) -> int:
    if not (cents := parse_coins(typed)):
        raise RefusalError("invalid_amount", _("A limit is above 0. Leave it blank for none, or take a break to stop."))
    return cents


class LimitsForm(forms.Form):
    wagers = ReadField(_read_limit, label=gettext_lazy("Most to wager in a day"), **_LIMIT)
    loss = ReadField(_read_limit, label=gettext_lazy("Most to lose in a day, net"), **_LIMIT)

    def apply(self, wallet: Wallet) -> str:
        """Save only the limits that were changed on this page, because another tab may have changed the other since."""
        changed = [kind for kind in LimitKind if kind in self.changed_data or f"initial-{kind}" not in self.data]
        if not changed:
            return _("You changed neither limit. They stand as shown.")
        services.set_limits(player=wallet.player, cents_by_kind={kind: self.cleaned_data[kind] for kind in changed})
        return _("Your limits are saved. A lower one holds now; a higher one waits for the time shown.")


class BreakForm(forms.Form):
    length = forms.ChoiceField(
        label=pgettext_lazy("of a break", "Length"),
        choices=[
            ("day", gettext_lazy("A day")),
            ("week", gettext_lazy("A week")),
            ("month", gettext_lazy("A month")),
            ("ever", gettext_lazy("For good (self-exclusion)")),
        ],
    )
    understood = forms.BooleanField(
        label=gettext_lazy("I understand that nobody can end it early"),
        error_messages={"required": gettext_lazy("Tick this to go on.")},
    )

    def apply(self, wallet: Wallet) -> str:
        if not services.take_break(player=wallet.player, length=services.BREAKS.get(self.cleaned_data["length"])):
            return _("Nothing has changed: you are already on a longer break.")
        return _("Your break now lasts longer.") if wallet.is_on_break else _("Your break has begun.")


def _reminder_choices() -> Iterator[tuple[int, str]]:
    yield 0, pgettext("how often to remind", "Never")
    for minutes in services.REMINDER_MINUTES:
        yield minutes, ngettext("Every %(count)s minute", "Every %(count)s minutes", minutes) % {"count": minutes}


class ReminderForm(forms.Form):
    minutes = forms.TypedChoiceField(label=gettext_lazy("Remind me"), coerce=int, choices=_reminder_choices)

    def apply(self, wallet: Wallet) -> str:
        services.set_reminder(player=wallet.player, minutes=self.cleaned_data["minutes"])
        return _("Your reminder is saved.")


_FORMS: dict[str, type[LimitsForm | BreakForm | ReminderForm]] = {
    "limits": LimitsForm,
    "break": BreakForm,
    "reminder": ReminderForm,
}


@form_view
def responsible_play(request: HttpRequest) -> HttpResponse:
    wallet = wallet_of(request)
    context = _current_settings(wallet) if wallet else {}
    context["helplines"] = HELPLINES.get(get_language(), ())
    if wallet and wallet.break_until and wallet.is_on_break:
        context |= {"on_break": describe_break(wallet.break_until), "excluded": wallet.break_until >= NEVER}
    elif until := browser_break_until(request):
        context["browser_break"] = describe_browser_break(until)
    if request.method != "POST":
        return render(request, "accounts/responsible_play.html", context)
    if not request.user.is_authenticated:
        return redirect_to_login(request.path)
    if not wallet:
        raise NoWalletError
    name = request.POST.get("form", "")
    if name not in _FORMS:
        raise RefusalError("unknown_form", _("That is not one of this page’s forms."))
    form = _FORMS[name](request.POST)
    if not form.is_valid():
        return render(request, "accounts/responsible_play.html", context | {f"{name}_form": form}, status=422)
    return act_once(request, lambda: Outcome(f"{request.path}#{name}", form.apply(wallet)))


def _current_settings(wallet: Wallet) -> dict[str, Any]:
    limits = {kind: limit_of(wallet, kind, timezone.now()) for kind in LimitKind}
    # A field shows a raise that is still waiting, so that saving the other limit does not cancel the raise.
    asked = {kind.value: limit.raised_cents if limit.raised_at else limit.cents for kind, limit in limits.items()}
    return {
        "limits": limits,
        "limits_form": LimitsForm(initial={kind: format_coins(cents) for kind, cents in asked.items() if cents}),
        "break_form": BreakForm(),
        "reminder_form": ReminderForm(initial={"minutes": wallet.reminder_minutes}),
    }


@require_POST
@login_required
def dismiss_reminder(request: HttpRequest) -> HttpResponse:
    services.dismiss_reminder(player=signed_in_player(request))
    return HttpResponse(status=204) if is_htmx(request) else HttpResponseRedirect(next_url(request))
