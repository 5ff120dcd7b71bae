"""Carrying protections over a restore: breaks, deletions, revoked tokens and whatever else it must not undo.

Each is matched by a random id, and a missing player never counts as deleted. So restoring over an empty or older
database, or another site's, takes nothing from a player.
"""

from collections import Counter
from collections.abc import Callable
from datetime import datetime
from typing import Any, NamedTuple
from uuid import UUID

from django.db.models import QuerySet
from django.utils import timezone

from casino.models import ClosedTable, Member, PublicDeal, Room, Unseated
from casino.operations.backups.carrying_accounts import Account, carry_accounts, read_accounts
from casino.rooms.hosting import close_room, renew_link
from casino.rooms.state import locked_room
from casino.settlement.new_players import set_up_player
from ganbate.accounts import tombstones
from ganbate.accounts.models import ApiToken, Player, Tombstone, Wallet
from ganbate.accounts.play_limits import NEVER
from ganbate.accounts.players import create_guest, mark_deleted
from ganbate.accounts.removal import remove_deleted_players
from ganbate.text import counted

_ALWAYS_COUNTED = ("break", "self-exclusion", "deletion", "revoked token", "ended link")


class Decisions(NamedTuple):
    """The protections in the database, as read just before the restore replaces it."""

    accounts: dict[UUID, Account]
    break_ends: dict[UUID, datetime]
    tombstones: set[str]
    closed_tables: set[str]
    # A removal is a room's public id and a player's. `hosts` maps a room's public id to its host's.
    removals: set[tuple[UUID, UUID]]
    hosts: dict[UUID, UUID]


def read_decisions() -> Decisions:
    running = Wallet.objects.filter(break_until__gt=timezone.now()).values_list("player__public_id", "break_until")
    # Earlier releases closed a room without leaving a tombstone.
    closed = Room.objects.exclude(closed_at=None).values_list("public_id", flat=True)
    members = Member.objects.values_list("room__public_id", "player__public_id")
    return Decisions(
        accounts=read_accounts(),
        break_ends={public_id: until for public_id, until in running if until},
        tombstones={*Tombstone.objects.values_list("digest", flat=True), *map(tombstones.of_room, closed)},
        closed_tables=set(ClosedTable.objects.values_list("table", flat=True)),
        removals=set(members.filter(unseated=Unseated.REMOVED)),
        hosts=dict(members.filter(is_host=True)),
    )


def carry_over(decisions: Decisions) -> str:
    """Apply the decisions to the restored rows, and say what changed. Call it after the seeds have been retired."""
    gone, carried = decisions.tombstones, Counter[str]()
    # Keep the tombstones, because a later restore needs them too.
    tombstones.add(gone)
    is_same_site = not decisions.accounts.keys().isdisjoint(Player.objects.values_list("public_id", flat=True))
    # Deletions come first, because they free names that others may have taken.
    carried["deletion"] = _end_each(gone, Player.objects.all(), "public_id", tombstones.of_player, _delete_player)
    if is_same_site:
        _keep_protected_newcomers(decisions)
    for public_id, until in decisions.break_ends.items():
        carried["self-exclusion" if until >= NEVER else "break"] += _lengthen_break(public_id, until)
    notices = carry_accounts(decisions.accounts, carried)
    carried["revoked token"] = _end_each(gone, ApiToken.objects.all(), "digest", tombstones.of_token, _revoke_token)
    carried["room removal"] = sum(_remove_member(*each, decisions.hosts) for each in decisions.removals)
    carried["ended link"] = _end_each(gone, PublicDeal.objects.all(), "token", tombstones.of_link, _take_deal_back)
    carried["ended link"] += _end_each(gone, Room.objects.all(), "code", tombstones.of_link, _replace_room_link)
    open_rooms = Room.objects.filter(closed_at=None)
    carried["closed room"] = _end_each(gone, open_rooms, "public_id", tombstones.of_room, close_room)
    carried["closed table"] = _close_tables(decisions.closed_tables) if is_same_site else 0
    return " ".join([_describe(carried), *notices])


def _describe(carried: Counter[str]) -> str:
    if not carried.total():
        return "There was no later break or other protection to carry over."
    *first, last = (counted(carried[noun], noun) for noun in _ALWAYS_COUNTED)
    others = [counted(count, noun) for noun, count in carried.items() if count and noun not in _ALWAYS_COUNTED]
    sentence = f"Carried over {', '.join(first)} and {last} from the database as it was."
    return f"{sentence} Also carried over: {', '.join(others)}." if others else sentence


def _end_each(
    gone: set[str], rows: QuerySet[Any], field: str, tombstone_of: Callable[[Any], str], end: Callable[[int], object]
) -> int:
    """Call `end` with the key of each row whose `field` has a tombstone in `gone`. Return how many there were."""
    keys = [key for key, value in rows.values_list("pk", field).iterator() if tombstone_of(value) in gone]
    for key in keys:
        end(key)
    return len(keys)


def _keep_protected_newcomers(decisions: Decisions) -> None:
    """Add each account that the backup lacks and that has a break, a play limit or a suspension.

    Otherwise its owner could sign up again and be rid of them. It is added as a guest, whom `carry_accounts` fills in.
    """
    restored = set(Player.objects.values_list("public_id", flat=True))
    for public_id, account in decisions.accounts.items():
        if public_id in restored or account.player.is_guest:
            continue
        is_protected = public_id in decisions.break_ends or account.has_limit or account.player.is_suspended
        # The backup may be the newer one, and lack the account because it was deleted.
        if is_protected and not Tombstone.objects.filter(digest=tombstones.of_player(public_id)).exists():
            joined = account.player.date_joined
            Player.objects.filter(pk=create_guest().pk).update(public_id=public_id, date_joined=joined)


def _delete_player(key: int) -> None:
    mark_deleted(Player.objects.filter(pk=key))
    remove_deleted_players(pk=key)


def _revoke_token(key: int) -> None:
    ApiToken.objects.filter(pk=key).delete()


def _take_deal_back(key: int) -> None:
    PublicDeal.objects.filter(pk=key).delete()


def _replace_room_link(key: int) -> None:
    with locked_room(key) as state:
        renew_link(state)


def _remove_member(room_id: UUID, player_id: UUID, hosts: dict[UUID, UUID]) -> bool:
    """Keep a player out of a room, even one that they joined after the backup. Return whether that changed anything."""
    room, player = Room.objects.filter(public_id=room_id).first(), Player.objects.filter(public_id=player_id).first()
    if not (room and player):
        return False
    member = Member.objects.get_or_create(room=room, player=player)[0]
    if member.unseated == Unseated.REMOVED:
        return False
    if member.is_host and room_id in hosts:
        room.members.filter(player__public_id=hosts[room_id]).update(is_host=True)
    room.members.filter(pk=member.pk).update(seat=None, unseated=Unseated.REMOVED, old_codes=[], is_host=False)
    return True


def _close_tables(tables: set[str]) -> int:
    return sum(ClosedTable.objects.get_or_create(table=table)[1] for table in tables)


def _lengthen_break(public_id: UUID, until: datetime) -> bool:
    """Extend a player's break to `until`. Return False if it lasts that long already, or there is no such player."""
    if not (player := Player.objects.filter(public_id=public_id).first()):
        return False
    wallet = Wallet.objects.filter(player=player)
    if not wallet.exists():
        # A break is stored in the wallet, which they opened only after the backup. So open one now.
        set_up_player(player=player)
    return bool(wallet.exclude(break_until__gte=until).update(break_until=until))
