from typing import Any

from django.apps import AppConfig
from django.contrib.auth.signals import user_logged_out
from django.http import HttpRequest

from ganbate.live import session_mark, tell_sockets


class AccountsConfig(AppConfig):
    name = "ganbate.accounts"

    def ready(self) -> None:
        # Signing out must close the session's sockets. A signal also catches signing out through the admin.
        user_logged_out.connect(close_sockets)


def close_sockets(request: HttpRequest, user: Any, **_: Any) -> None:
    if user:
        tell_sockets(user.pk, {"type": "session.ended", "session": session_mark(request.session.session_key)})
