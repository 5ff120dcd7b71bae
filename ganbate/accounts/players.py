"""Making guests and accounts."""

import secrets

from django.contrib.auth.hashers import make_password
from django.db import IntegrityError

from ganbate.accounts.models import Player
from ganbate.accounts.names import GUEST_PREFIX, read_name
from ganbate.database import write_transaction
from ganbate.refusals import ConflictError, RefusalError


def create_guest() -> Player:
    name = GUEST_PREFIX + secrets.token_hex(8)
    return Player.objects.create(username=name, is_guest=True, password=make_password(None))


def sign_up(*, name: str, password: str, guest: Player | None = None) -> Player:
    """Make an account. A guest becomes the account, so all that they own stays theirs."""
    name = read_name(name)
    password_hash = make_password(password)  # Slow on purpose, so done before any lock is taken.
    try:
        with write_transaction():
            player = Player.objects.select_for_update().get(pk=guest.pk) if guest else Player(is_guest=True)
            if not player.is_guest:
                raise ConflictError("already_signed_up", f"You have already signed up, as {player.username}.")
            player.username, player.password, player.is_guest = name, password_hash, False
            player.save()
    except IntegrityError:
        raise RefusalError("name_taken", "That name is taken. Pick another, or sign in.") from None
    return player
