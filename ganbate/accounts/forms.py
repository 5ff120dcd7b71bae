from typing import Any

from django import forms
from django.contrib.auth.forms import AuthenticationForm
from django.contrib.auth.password_validation import validate_password
from django.http import HttpRequest

from ganbate.accounts.names import MAX_NAME_LENGTH, read_any_name, read_name
from ganbate.forms import ReadField

MAX_PASSWORD_LENGTH = 256


class SignUpForm(forms.Form):
    username = ReadField(
        read_name,
        label="Name",
        help_text=f"Up to {MAX_NAME_LENGTH} characters. Only you and the staff see it.",
        attrs={"autocomplete": "username"},
    )
    password = forms.CharField(
        strip=False,
        help_text="At least 8 characters. Keep it safe: it cannot be reset by email.",
        widget=forms.PasswordInput({"autocomplete": "new-password"}),
    )

    def clean_password(self) -> str:
        password: str = self.cleaned_data["password"]
        if len(password) > MAX_PASSWORD_LENGTH:
            raise forms.ValidationError(f"A password has at most {MAX_PASSWORD_LENGTH} characters.")
        validate_password(password)
        return password


class SignInForm(AuthenticationForm):
    leave_guest = forms.BooleanField(
        label="Leave this guest’s Coins and history behind",
        error_messages={"required": "Tick this to go on, or sign up to keep them."},
    )
    error_messages = {
        **AuthenticationForm.error_messages,
        "invalid_login": "That name and password do not belong together.",
    }

    def __init__(self, request: HttpRequest, *, guest_has_history: bool, **options: Any) -> None:
        super().__init__(request, **options)
        self.fields["username"] = ReadField(read_any_name, label="Name", attrs={"autocomplete": "username"})
        if not guest_has_history:
            del self.fields["leave_guest"]


class TokenForm(forms.Form):
    label = forms.CharField(label="What the token is for", max_length=60, required=False)
