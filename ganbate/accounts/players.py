"""Making, suspending and deleting players."""

import secrets
from collections.abc import Iterator
from contextlib import contextmanager, nullcontext
from datetime import timedelta

from axes.models import AccessAttempt
from django.conf import settings
from django.contrib.admin.models import LogEntry
from django.contrib.auth.hashers import make_password
from django.db import IntegrityError
from django.db.models import CharField, F, QuerySet, Value
from django.db.models.functions import Cast, Concat, Left, StrIndex
from django.utils import timezone
from django.utils.translation import gettext as _

from ganbate.accounts import removal, tombstones
from ganbate.accounts.changes import note_change
from ganbate.accounts.models import ApiToken, Change, Player, Wallet
from ganbate.accounts.names import GUEST_PREFIX, read_name
from ganbate.db.chores import chore_step
from ganbate.db.transactions import write_transaction
from ganbate.live import tell_sockets
from ganbate.refusals import ConflictError, RefusalError

# A guest is kept for as long as their cookie could bring them back.
GUESTS_KEPT_DAYS = timedelta(seconds=settings.SESSION_COOKIE_AGE).days


@contextmanager
def locked_player(player: Player) -> Iterator[Player]:
    """Open a transaction in which the player cannot be deleted. Take this lock before the wallet's, never after."""
    with write_transaction():
        if not (current := Player.objects.select_for_update(no_key=True).filter(pk=player.pk).first()):
            raise ConflictError("account_deleted", _("This account has just been deleted, so nothing was done."))
        yield current


def create_guest() -> Player:
    name = GUEST_PREFIX + secrets.token_hex(8)
    return Player.objects.create(username=name, is_guest=True, password=make_password(None))


def sign_up(*, name: str, password: str, guest: Player | None = None, password_hash: str = "") -> Player:
    """Make an account. A guest becomes the account, so all that they own stays theirs.

    Hashing is slow on purpose, so a caller that holds a lock passes a `password_hash` that it made before.
    """
    name, password_hash = read_name(name), password_hash or make_password(password)
    try:
        with write_transaction(), locked_player(guest) if guest else nullcontext(Player(is_guest=True)) as player:
            if not player.is_guest:
                raise ConflictError(
                    "already_signed_up", _("You have already signed up, as %(name)s.") % {"name": player.username}
                )
            player.username, player.password, player.is_guest = name, password_hash, False
            player.save()
    except IntegrityError:
        raise RefusalError("name_taken", _("That name is taken. Pick another, or sign in.")) from None
    return player


def note_visit(player: Player) -> bool:
    """Note a visit, which keeps a guest from being purged. It writes, and returns True, only once a day."""
    today = timezone.localdate()
    if player.last_seen >= today:
        return False
    with write_transaction():
        Player.objects.filter(pk=player.pk).update(last_seen=today)
    return True


def recheck_sockets(player: Player) -> None:
    """Have each open socket look again at whether it may stay open."""
    tell_sockets(player.pk, {"type": "player.recheck"})


def revoke_tokens(tokens: QuerySet[ApiToken]) -> None:
    """Delete API tokens, and leave tombstones so that no restore brings them back."""
    with write_transaction():
        tombstones.add(map(tombstones.of_token, tokens.values_list("digest", flat=True)))
        tokens.delete()


def set_password(*, player: Player, password: str, password_hash: str = "") -> None:
    """Set a password, which ends every session, API token and lock-out. `password_hash` is as for `sign_up`."""
    player.password = password_hash or make_password(password)
    with locked_player(player):
        player.save(update_fields=["password"])
        note_change(player, Change.Subject.PASSWORD)
        revoke_tokens(player.api_tokens.all())
        AccessAttempt.objects.filter(username=player.name_key).delete()
        recheck_sockets(player)


def set_email(*, player: Player, email: str) -> None:
    with locked_player(player):
        Player.objects.filter(pk=player.pk).update(email=email)
        note_change(player, Change.Subject.EMAIL)


def sign_out_everywhere(*, player: Player) -> None:
    """End every session and API token, since whoever had a session could have made a token."""
    with locked_player(player):
        end_sessions(player=player)
        revoke_tokens(player.api_tokens.all())


def end_sessions(*, player: Player) -> None:
    with write_transaction():
        Player.objects.filter(pk=player.pk).update(session_epoch=F("session_epoch") + 1)
        recheck_sockets(player)


def set_suspended(*, player: Player, suspended: bool) -> None:
    with locked_player(player):
        Player.objects.filter(pk=player.pk).update(is_suspended=suspended)
        note_change(player, Change.Subject.SUSPENSION)
        recheck_sockets(player)


def delete_player(*, player: Player) -> None:
    """Delete a player, and return when all that was theirs is removed."""
    begin_deletion(player=player)
    removal.remove_deleted_players(pk=player.pk)


def begin_deletion(*, player: Player) -> None:
    """Delete a player at once for everyone. The rows that one step cannot remove are left to the server's thread."""
    if player.is_staff or LogEntry.objects.filter(user=player).exists():
        raise RefusalError("staff_account", _("A staff account is kept, because the log of who did what names it."))
    with write_transaction():
        mark_deleted(Player.objects.filter(pk=player.pk))
        tombstones.add([tombstones.of_player(player.public_id)])
        removal.remove_some_rows(pk=player.pk)
        removal.background_removal.wake()


def purge_idle_guests() -> int:
    """Delete the idle guests and return their number. It also finishes any deletion that was cut short.

    They get no tombstone, because one whom a restore brings back is still idle, and goes in the next purge.
    """
    long_ago = timezone.localdate() - timedelta(GUESTS_KEPT_DAYS)
    idle = Player.objects.filter(is_guest=True, is_staff=False, logentry=None, last_seen__lt=long_ago)
    keys, purged = list(idle.values_list("pk", flat=True)), 0
    for start in range(0, len(keys), removal.PLAYERS_A_STEP):
        # Each guest is checked again under the lock, since they may have come back meanwhile.
        with chore_step():
            purged += mark_deleted(idle.filter(pk__in=keys[start : start + removal.PLAYERS_A_STEP]))
    removal.remove_deleted_players()
    return purged


def mark_deleted(players: QuerySet[Player]) -> int:
    """Take from players their name, their wallet and every way in. Return how many there were."""
    leaving = list(players.select_for_update(no_key=True, of=["self"]).order_by("pk"))
    # This waits for any deal under way. With no wallet to lock, nothing more of theirs can be written.
    Wallet.objects.filter(player__in=leaving).delete()
    done_to_them = LogEntry.objects.filter(content_type__model="player", object_id__in=[str(p.pk) for p in leaving])
    # What follows a colon is a reason that staff typed, which may name the player.
    without_reason = Left(
        "change_message", StrIndex(Concat("change_message", Value(":"), output_field=CharField()), Value(":")) - 1
    )
    done_to_them.update(object_id=None, object_repr="A deleted player", change_message=without_reason)
    AccessAttempt.objects.filter(username__in=[player.name_key for player in leaving]).delete()
    for player in leaving:
        recheck_sockets(player)
    nameless = Concat(Value(f"{GUEST_PREFIX}gone-"), Cast("pk", CharField()))
    return Player.objects.filter(pk__in=[player.pk for player in leaving]).update(
        deleted_at=timezone.now(), is_active=False, username=nameless, name_key=nameless, email="", password=""
    )
