from collections.abc import Callable
from typing import Any

from django import forms
from django.views.decorators.http import require_http_methods

from ganbate.refusals import RefusalError

form_view = require_http_methods(["GET", "HEAD", "POST"])


class ReadField(forms.Field):
    """A text field that is parsed by a function such as `read_client_seed`, which the API uses too.

    It sets no `maxlength`, because browsers count that in UTF-16 units and silently cut a longer paste short.
    """

    def __init__(self, reader: Callable[[str], Any], **options: Any) -> None:
        attrs = {"autocomplete": "off", "autocapitalize": "none", "spellcheck": "false"}
        super().__init__(widget=forms.TextInput({**attrs, **options.pop("attrs", {})}), **options)
        self.reader = reader

    def to_python(self, value: str | None) -> Any:
        if not self.required and not (value or "").strip():
            return None
        try:
            return self.reader(value or "")
        except RefusalError as refusal:
            raise forms.ValidationError(refusal.detail, code=refusal.code) from None
