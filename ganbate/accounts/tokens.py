"""API tokens. Only their hashes are stored. A token is long and random, so a fast hash is safe."""

import hashlib
import secrets

from django.utils.translation import gettext as _

from ganbate.accounts.models import Player
from ganbate.accounts.players import locked_player, revoke_tokens
from ganbate.db.prepared import Prepared, Slot
from ganbate.refusals import RefusalError

MAX_TOKENS = 20

_HOLDER = Prepared(Player.objects.filter(api_tokens__digest=Slot("digest"), is_active=True))


def create_token(*, player: Player, label: str) -> str:
    token = f"gnb_{secrets.token_urlsafe(32)}"
    with locked_player(player):
        if player.api_tokens.count() >= MAX_TOKENS:
            raise RefusalError(
                "too_many_tokens", _("You have %(most)s tokens, the most. Revoke one first.") % {"most": MAX_TOKENS}
            )
        player.api_tokens.create(digest=_digest(token), label=label, ending=token[-4:])
    return token


def revoke_token(*, player: Player, token_id: int) -> None:
    revoke_tokens(player.api_tokens.filter(pk=token_id))


def with_revocation_notice(player: Player, done: str) -> str:
    """Add to a message that the player's tokens are revoked, if they have any. Call it before revoking them."""
    if not player.api_tokens.exists():
        return done
    # Translators: The first part is a sentence such as “You are signed out in every browser.”
    return _("%(done)s Your API tokens are revoked, so your programs need new ones.") % {"done": done}


def player_with_token(token: str) -> Player | None:
    return _HOLDER.first(digest=_digest(token))


def _digest(token: str) -> str:
    return hashlib.sha256(token.encode()).hexdigest()
