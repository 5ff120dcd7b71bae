from typing import TYPE_CHECKING, Any

from django import forms
from django.contrib.auth.forms import AuthenticationForm
from django.contrib.auth.password_validation import validate_password
from django.http import HttpRequest
from django.utils.functional import lazy
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from ganbate.accounts.models import Player
from ganbate.accounts.names import MAX_NAME_LENGTH, read_any_name, read_name
from ganbate.web.forms import ReadField

if TYPE_CHECKING:
    from django_stubs_ext import StrOrPromise

MAX_PASSWORD_LENGTH = 256


class NewPasswordField(forms.CharField):
    def __init__(self, label: "StrOrPromise") -> None:
        widget = forms.PasswordInput({"autocomplete": "new-password"})
        super().__init__(label=label, strip=False, help_text=gettext_lazy("At least 8 characters."), widget=widget)

    def validate(self, value: str) -> None:
        super().validate(value)
        if len(value) > MAX_PASSWORD_LENGTH:
            raise forms.ValidationError(
                _("A password has at most %(most)s characters.") % {"most": MAX_PASSWORD_LENGTH}
            )
        validate_password(value)


def _name_help() -> str:
    return _("Up to %(most)s characters. Only you and the staff see it.") % {"most": MAX_NAME_LENGTH}


class SignUpForm(forms.Form):
    username = ReadField(
        read_name,
        label=gettext_lazy("Name"),
        help_text=lazy(_name_help, str)(),
        attrs={"autocomplete": "username"},
    )
    password = NewPasswordField(gettext_lazy("Password"))


def _name_as_typed(typed: str) -> str:
    """Check a name's length but do not tidy it, since older accounts may differ only by an invisible character."""
    return typed.strip() if 0 < len(typed.strip()) <= MAX_NAME_LENGTH else read_any_name(typed)


class SignInForm(AuthenticationForm):
    leave_guest = forms.BooleanField(
        label=gettext_lazy("Give up this guest’s Coins and history"),
        error_messages={"required": gettext_lazy("Tick this to go on, or sign up to keep them.")},
    )
    error_messages = {
        **AuthenticationForm.error_messages,
        "invalid_login": gettext_lazy("That name and password do not belong together."),
    }

    def __init__(self, request: HttpRequest, *, guest_has_history: bool, **options: Any) -> None:
        super().__init__(request, **options)
        self.fields["username"] = ReadField(
            _name_as_typed, label=gettext_lazy("Name"), attrs={"autocomplete": "username"}
        )
        if not guest_has_history:
            del self.fields["leave_guest"]


class TokenForm(forms.Form):
    label = forms.CharField(label=gettext_lazy("What the token is for"), max_length=60, required=False)


class ConfirmedForm(forms.Form):
    """A form that asks for the current password, unless the player is a guest and has none."""

    current_password = forms.CharField(
        label=gettext_lazy("Current password"),
        strip=False,
        widget=forms.PasswordInput({"autocomplete": "current-password"}),
    )

    def __init__(self, player: Player, *args: Any, **options: Any) -> None:
        super().__init__(*args, **options)
        self.player = player
        if player.is_guest:
            del self.fields["current_password"]

    def clean_current_password(self) -> None:
        if not self.player.check_password(self.cleaned_data["current_password"]):
            raise forms.ValidationError(_("That is not your current password."))


class PasswordForm(ConfirmedForm):
    new_password = NewPasswordField(gettext_lazy("New password"))


class EmailForm(ConfirmedForm):
    field_order = ["email"]
    email = forms.EmailField(
        label=gettext_lazy("Email"),
        required=False,
        max_length=254,
        help_text=gettext_lazy("Used only to reset your password. Leave it blank to remove it."),
    )


class DeletionForm(ConfirmedForm):
    understood = forms.BooleanField(
        label=gettext_lazy("Delete my Coins, seeds and history for good"),
        error_messages={"required": gettext_lazy("Tick this to go on.")},
    )


class ResetPasswordForm(forms.Form):
    """The form for a new password. Django's reset view passes it the player as `user`."""

    new_password = NewPasswordField(gettext_lazy("New password"))

    def __init__(self, user: Player, *args: Any, **options: Any) -> None:
        super().__init__(*args, **options)
        self.player = user
