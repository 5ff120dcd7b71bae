"""Resetting a password by a link, which comes by email or from the staff."""

from typing import Any

from django.conf import settings
from django.contrib.auth import views
from django.contrib.auth.hashers import make_password
from django.contrib.auth.tokens import PasswordResetTokenGenerator
from django.forms import BaseForm
from django.http import HttpRequest, HttpResponse
from django.http.request import split_domain_port
from django.urls import reverse, reverse_lazy
from django.utils.http import urlsafe_base64_encode
from django.utils.translation import gettext as _

from ganbate.accounts.form_keys import Outcome, act_once
from ganbate.accounts.forms import ResetPasswordForm
from ganbate.accounts.models import Player
from ganbate.accounts.players import set_password
from ganbate.accounts.tokens import with_revocation_notice
from ganbate.web import rate_limits
from ganbate.web.addresses import is_this_machine_only, own_origin
from ganbate.web.home_network import takes_private_hosts


class _ResetTokens(PasswordResetTokenGenerator):
    def _make_hash_value(self, user: Any, timestamp: int) -> str:
        """Make a reset link expire whenever the player's sessions are ended, as when their role changes."""
        return f"{super()._make_hash_value(user, timestamp)}:{user.session_epoch}"


reset_tokens = _ResetTokens()


def site_origin(request: HttpRequest) -> str:
    """Return the origin for a reset link. On a home network, a request may name a stranger's machine as its host."""
    host = request.get_host()
    if settings.PUBLIC_ORIGIN or (takes_private_hosts() and not is_this_machine_only(split_domain_port(host)[0])):
        return own_origin()
    return f"{request.scheme}://{host}"


def reset_link(request: HttpRequest, player: Player) -> str:
    parts = urlsafe_base64_encode(str(player.pk).encode()), reset_tokens.make_token(player)
    return site_origin(request) + reverse("password_reset_confirm", args=parts)


class AskForLink(views.PasswordResetView):
    template_name = "accounts/password/ask.html"
    email_template_name = "accounts/password/mail.txt"
    subject_template_name = "accounts/password/subject.txt"
    token_generator = reset_tokens
    success_url = reverse_lazy("sign-in")

    def get_context_data(self, **given: Any) -> dict[str, Any]:
        return super().get_context_data(**given, mail_is_set_up=settings.MAIL_IS_SET_UP)

    def form_valid(self, form: Any) -> HttpResponse:
        if not settings.MAIL_IS_SET_UP:
            return self.form_invalid(form)
        rate_limits.RESET_MAILS.count_address(self.request)
        self.extra_email_context = {"origin": site_origin(self.request)}
        sent = _(
            "If an account has that email, a link is on its way. It works for a day, unless you sign in first. "
            "If no mail comes, look among your spam, or ask the staff for a link."
        )
        answer = act_once(self.request, lambda: Outcome(reverse("sign-in"), sent))
        super().form_valid(form)  # This sends the mail, which is slow, so it comes after the transaction.
        return answer

    def form_invalid(self, form: BaseForm) -> HttpResponse:
        return self.render_to_response(self.get_context_data(form=form), status=422)


class ChooseNewPassword(views.PasswordResetConfirmView):
    template_name = "accounts/password/choose.html"
    form_class = ResetPasswordForm
    token_generator = reset_tokens

    def form_valid(self, form: Any) -> HttpResponse:
        password_hash = make_password(form.cleaned_data["new_password"])

        def change() -> Outcome:
            done = with_revocation_notice(form.player, _("Your password is changed. Sign in with it."))
            set_password(player=form.player, password_hash=password_hash)
            return Outcome(reverse("sign-in"), done)

        return act_once(self.request, change)

    def form_invalid(self, form: BaseForm) -> HttpResponse:
        return self.render_to_response(self.get_context_data(form=form), status=422)
