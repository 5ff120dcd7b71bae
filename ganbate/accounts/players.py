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


def sign_up(*, name: str, password_hash: str, guest: Player | None = None) -> Player:
    """Make an account, or turn a guest into one so that they keep all that they own.

    Hashing a password is slow, so the caller does it before taking any lock.
    """
    name = read_name(name)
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
    """Make each of the player's open sockets check again that they are signed in and not suspended."""
    tell_sockets(player.pk, {"type": "player.recheck"})


def revoke_tokens(tokens: QuerySet[ApiToken]) -> None:
    """Delete API tokens, and leave tombstones so that no restore brings them back."""
    with write_transaction():
        tombstones.add(map(tombstones.of_token, tokens.values_list("digest", flat=True)))
        tokens.delete()


def set_password(*, player: Player, password_hash: str) -> None:
    """Set a password that is already hashed. This ends every session, API token and lock-out of the player's."""
    player.password = password_hash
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


def begin_deletion(*, player: Player) -> None:
    """Hide a player from everyone at once, and start removing their rows. A background chore removes the rest."""
    if player.is_staff or LogEntry.objects.filter(user=player).exists():
        raise RefusalError("staff_account", _("A staff account is kept, because the log of who did what names it."))
    with write_transaction():
        mark_deleted(Player.objects.filter(pk=player.pk))
        tombstones.add([tombstones.of_player(player.public_id)])
        removal.remove_some_rows(pk=player.pk)
        removal.background_removal.wake()


def purge_idle_guests() -> int:
    """Delete the idle guests and return their number. This also finishes any deletion that was cut short.

    They need no tombstones: a guest whom a restore brings back is still idle, and the next purge deletes them again.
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
    """Mark players as deleted, erasing their names, passwords and wallets. Return how many there were."""
    leaving = list(players.select_for_update(no_key=True, of=["self"]).order_by("pk"))
    # Deleting the wallet waits for any deal under way. Later writes fail, because they have no wallet to lock.
    Wallet.objects.filter(player__in=leaving).delete()
    done_to_them = LogEntry.objects.filter(content_type__model="player", object_id__in=[str(p.pk) for p in leaving])
    # In the staff's log, the text after a colon is a typed reason. It may name the player, so it is cut off.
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
