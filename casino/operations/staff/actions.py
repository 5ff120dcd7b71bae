"""What staff can do. Each action is logged in the same transaction that performs it."""

from django.contrib.admin.models import CHANGE, LogEntry
from django.contrib.auth.models import Group
from django.db import transaction

from casino.baccarat.table import Table
from casino.models import MAX_NOTICE_LENGTH, ClosedTable, Notice, Room
from casino.operations.staff.groups import GROUPS
from casino.rooms import hosting
from casino.table.notice_board import reread_notice
from ganbate import live
from ganbate.accounts import players, wallets
from ganbate.accounts.changes import note_change
from ganbate.accounts.models import Change, Player
from ganbate.db.transactions import write_transaction
from ganbate.money import format_coins
from ganbate.refusals import ConflictError, ForbiddenError, RefusalError


def _log(staff: Player, player: Player, done: str) -> str:
    LogEntry.objects.log_actions(staff.pk, [player], CHANGE, done)
    return done


def _check_may_act_on(staff: Player, player: Player) -> None:
    if (player.is_staff or player.is_superuser) and not staff.is_superuser:
        raise ForbiddenError("forbidden", "Only a superuser can act on a staff account, your own included.")


def adjust_coins(*, staff: Player, player: Player, amount_cents: int, reason: str) -> str:
    _check_may_act_on(staff, player)
    with players.locked_player(player) as current:
        if not hasattr(current, "wallet"):
            raise RefusalError("no_wallet", "This player has no Coins to adjust until they confirm their age.")
        wallets.adjust_balance(player=player, amount_cents=amount_cents, reason=reason)
        verb = "Granted" if amount_cents > 0 else "Removed"
        return _log(staff, player, f"{verb} {format_coins(abs(amount_cents))} Coins: {reason}")


def set_suspended(*, staff: Player, player: Player, suspended: bool) -> str:
    _check_may_act_on(staff, player)
    if player == staff:
        raise RefusalError("own_account", "You cannot suspend or restore yourself.")
    with write_transaction():
        players.set_suspended(player=player, suspended=suspended)
        return _log(staff, player, "Suspended." if suspended else "Restored.")


def allow_reset_link(*, staff: Player, player: Player) -> str:
    if player.is_guest:
        raise RefusalError("guest", "A guest has no password to reset.")
    _check_may_act_on(staff, player)
    with players.locked_player(player):
        return _log(staff, player, "Issued a password reset link.")


def set_role(*, staff: Player, player: Player, role: str) -> str:
    """Give a player a staff role. An empty role makes them an ordinary player again."""
    if not staff.is_superuser:
        raise ForbiddenError("forbidden", "Only a superuser can change who is staff.")
    if player.is_guest or player.is_superuser or role not in ("", *GROUPS):
        raise RefusalError("invalid_role", f"An account that is no superuser can be in {' or '.join(GROUPS)}.")
    with players.locked_player(player):
        Player.objects.filter(pk=player.pk).update(is_staff=bool(role))
        # Ending their sessions also cancels any reset link. API tokens stay, because they carry no staff powers.
        players.end_sessions(player=player)
        player.groups.set(Group.objects.filter(name=role))
        note_change(player, Change.Subject.ROLE)
        return _log(staff, player, f"Role set to {role or 'player'}.")


def set_table_closed(*, staff: Player, table: Table, closed: bool) -> str:
    with write_transaction():
        if closed:
            ClosedTable.objects.get_or_create(table=table.slug)
        else:
            ClosedTable.objects.filter(table=table.slug).delete()
        live.tell_group(live.EVERY_PAGE, {"type": "player.changed", "cause": ""})
        done = "Closed the table." if closed else "Reopened the table."
        LogEntry.objects.create(user=staff, object_repr=table.name, action_flag=CHANGE, change_message=done)
    return done


def close_room(*, staff: Player, room: Room) -> str:
    with write_transaction():
        if not Room.objects.select_for_update().filter(pk=room.pk, closed_at=None).first():
            raise ConflictError("room_closed", "This room was closed already.")
        hosting.close_room(room.pk)
        done = "Closed the room."
        LogEntry.objects.log_actions(staff.pk, [room], CHANGE, done)
    return done


def post_notice(*, staff: Player, text: str) -> str:
    text = " ".join(text.split())
    if len(text) > MAX_NOTICE_LENGTH or not any(map(str.isprintable, text.replace(" ", ""))):
        raise RefusalError("invalid_notice", f"A notice has 1 to {MAX_NOTICE_LENGTH} characters.")
    with write_transaction():
        Notice.objects.update_or_create(pk=1, defaults={"text": text})
        return _log_notice(staff, f"Posted the notice: {text}")


def take_notice_down(*, staff: Player, shown: str) -> str:
    """Take down the notice that the form showed, and never one that was posted since."""
    with write_transaction():
        if not Notice.objects.filter(text=shown).delete()[0]:
            if Notice.objects.exists():
                raise ConflictError("newer_notice", "Another notice has been posted since, and is still up.")
            raise ConflictError("no_notice", "The notice was down already.")
        return _log_notice(staff, "Took the notice down.")


def _log_notice(staff: Player, done: str) -> str:
    LogEntry.objects.create(user=staff, object_repr="Every page", action_flag=CHANGE, change_message=done)
    transaction.on_commit(reread_notice)
    return done
