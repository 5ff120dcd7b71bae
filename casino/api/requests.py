"""The checks that routes make on a request: it has a valid token, and no unknown field or parameter."""

from django.http import HttpRequest
from ninja.security import HttpBearer
from pydantic import BaseModel

from casino.api.parser import read_json_object
from ganbate.accounts import tokens
from ganbate.accounts.models import Player
from ganbate.accounts.play_limits import check_not_suspended
from ganbate.accounts.players import note_visit
from ganbate.refusals import RefusalError, excerpt


class TokenRequest(HttpRequest):
    auth: Player


class Bearer(HttpBearer):
    def authenticate(self, request: HttpRequest, token: str) -> Player | None:
        player = tokens.player_with_token(token.strip())
        if player:
            check_not_suspended(player)
            note_visit(player)
        return player


def refuse_any_field(request: HttpRequest) -> None:
    """Refuse any field in a POST that takes no body. An empty JSON object is allowed."""
    if request.body and (fields := read_json_object(request.body)):
        raise RefusalError("unknown_field", f"{excerpt(next(iter(fields)))} is not a field of this request.")


def refuse_stray_parameters(request: HttpRequest, query: BaseModel) -> None:
    """Refuse unknown and repeated parameters. Ninja ignores them, so a misspelt `table` would mean the default."""
    for name, values in request.GET.lists():
        if name not in type(query).model_fields:
            raise RefusalError("unknown_field", f"{excerpt(name)} is not a parameter of this request.")
        if len(values) > 1:
            raise RefusalError("invalid_field", f"{excerpt(name)} is given more than once.")
