"""The base of the classes that answer a socket's messages, at a table or in a room."""

from collections.abc import Mapping
from typing import Any

from django.conf import settings
from django.utils.translation import gettext as _

from casino.table.handshake import player_signed_in
from ganbate import metrics
from ganbate.accounts.models import Player
from ganbate.accounts.sessions import grounds_of_sign_in
from ganbate.refusals import RefusalError

Message = dict[str, Any]


def closing_message(player: Player | None) -> Message:
    """Tell a page why its socket is about to close. `player` is whoever its cookies now belong to, if anyone."""
    suspended = player and player.is_suspended
    detail = _("The staff suspended this account.") if suspended else _("You have been signed out. Reload the page.")
    return {"type": "closing", "detail": detail}


class Handler:
    """Answers one socket's messages. Its methods wait for the database, so call them through `in_thread`."""

    def __init__(self, player: Player, cookies: Mapping[str, str]) -> None:
        self.player, self.cookies = player, cookies
        self._welcomed_on: object = None

    def is_still_welcome(self) -> bool:
        """Ask the database whether the sign-in holds. It is checked in full only if it differs from the last time."""
        grounds = grounds_of_sign_in(self.player, self.cookies.get(settings.SESSION_COOKIE_NAME, ""))
        if grounds and grounds != self._welcomed_on and player_signed_in(self.cookies) == self.player:
            self._welcomed_on = grounds
        return bool(grounds) and grounds == self._welcomed_on

    def answer(self, message: Message) -> Message | None:
        """Return the answer to a page's message, or None if the player has been signed out or suspended."""
        if not self.is_still_welcome():
            return None
        try:
            return self.obey(message)
        except RefusalError as refusal:
            metrics.count_socket_refusal(refusal.code)
            return {"type": "refused", "code": refusal.code, "detail": refusal.detail}

    def obey(self, message: Message) -> Message:
        raise RefusalError("invalid_message", _("That is not a message that the table takes."))

    def turn_away(self) -> Message:
        return closing_message(player_signed_in(self.cookies))

    def leave(self) -> None:
        """Release anything that the socket held, such as a run. This is called as the socket closes."""
