"""Carrying accounts over a restore: sign-ups, passwords, emails, roles, suspensions, limits and sessions.

Either the database or the backup may have the newer value, so for each of these the later change wins.
"""

from collections import Counter, defaultdict
from dataclasses import dataclass, field
from datetime import UTC, datetime
from typing import Any
from uuid import UUID

from django.contrib.auth.models import Group, Permission
from django.contrib.sessions.models import Session
from django.utils import timezone

from casino.settlement.new_players import set_up_player
from ganbate.accounts.models import Change, Player, Wallet
from ganbate.accounts.names import MAX_NAME_LENGTH, name_key
from ganbate.accounts.play_limits import LimitKind, limit_of
from ganbate.accounts.sessions import player_key_in

Subject = Change.Subject
_LONG_AGO = datetime.min.replace(tzinfo=UTC)
_NOUNS = {
    Subject.PASSWORD: "password",
    Subject.EMAIL: "email",
    Subject.ROLE: "role",
    Subject.SUSPENSION: "changed suspension",
    Subject.LIMITS: "changed play limit",
    Subject.REMINDER: "reminder",
}


@dataclass(slots=True)
class Account:
    """One player, as either the database or the backup has them."""

    player: Player
    # For each subject, these are the fields that hold it.
    values: dict[Subject, dict[str, Any]]
    changed_at: dict[str, datetime] = field(default_factory=dict)
    sessions: list[Session] = field(default_factory=list)

    @property
    def signed_in_at(self) -> datetime:
        return self.player.last_login or _LONG_AGO

    @property
    def has_limit(self) -> bool:
        wallet = Wallet(limits=self.values[Subject.LIMITS]["limits"])
        return any(limit_of(wallet, kind, timezone.now()).cents is not None for kind in LimitKind)

    def recency(self, subject: Subject) -> tuple[object, ...]:
        """Return a key that sorts the newer copy last. Earlier releases stored no time, so ties use other signs."""
        changed_at = self.changed_at.get(subject, _LONG_AGO)
        return changed_at, not self.player.is_guest, self.player.session_epoch, self.signed_in_at


def read_accounts() -> dict[UUID, Account]:
    groups, permissions = _by_player("groups__name"), _by_player("user_permissions__codename")
    wallets = {key: rest for key, *rest in Wallet.objects.values_list("pk", "limits", "reminder_minutes")}
    accounts = {}
    for player in Player.objects.iterator():
        limits, minutes = wallets.get(player.pk, ({}, 0))
        flags = {"is_active": player.is_active, "is_staff": player.is_staff, "is_superuser": player.is_superuser}
        values: dict[Subject, dict[str, Any]] = {
            Subject.PASSWORD: {"password": player.password},
            Subject.EMAIL: {"email": player.email},
            Subject.ROLE: {**flags, "groups": groups[player.pk], "permissions": permissions[player.pk]},
            Subject.SUSPENSION: {"is_suspended": player.is_suspended},
            Subject.LIMITS: {"limits": limits},
            Subject.REMINDER: {"reminder_minutes": minutes},
        }
        accounts[player.pk] = Account(player, values)
    for key, subject, at in Change.objects.values_list("player", "subject", "at"):
        if key in accounts:
            accounts[key].changed_at[subject] = at
    for session in Session.objects.iterator():
        if account := accounts.get(player_key_in(session)):
            account.sessions.append(session)
    return {account.player.public_id: account for account in accounts.values()}


def _by_player(path: str) -> defaultdict[int, set[str]]:
    names = defaultdict(set)
    for key, name in Player.objects.filter(**{f"{path}__isnull": False}).values_list("pk", path):
        names[key].add(name)
    return names


def carry_accounts(before: dict[UUID, Account], carried: Counter[str]) -> list[str]:
    """Bring the restored accounts up to date, and count what changed. Return any notices for the operator."""
    notices = []
    for public_id, restored in read_accounts().items():
        if not (earlier := before.get(public_id)):
            continue
        if restored.player.is_guest and not earlier.player.is_guest:
            carried["sign-up"] += 1
            if (name := _sign_up_again(restored.player, earlier.player.username)) != earlier.player.username:
                notices.append(f"The backup has another {earlier.player.username}, so the newer one is now {name}.")
        for subject in Subject:
            if earlier.recency(subject) >= restored.recency(subject):
                carried[_NOUNS[subject]] += _carry(subject, earlier, restored)
        carried["ended session"] += _carry_sessions(earlier, restored)
    return notices


def _sign_up_again(guest: Player, name: str) -> str:
    """Make the guest an account, and return its name. The backup may have given that name to someone else."""
    if Player.objects.filter(name_key=name_key(name)).exists():
        name = f"{name[: MAX_NAME_LENGTH - 9]}-{guest.public_id.hex[:8]}"
    Player.objects.filter(pk=guest.pk).update(username=name, name_key=name_key(name), is_guest=False)
    return name


def _carry(subject: Subject, source: Account, target: Account) -> bool:
    """Copy one subject, with the time of its change. Return whether its value differed."""
    player, values = target.player, dict(source.values[subject])
    if (at := source.changed_at.get(subject)) != target.changed_at.get(subject):
        Change.objects.update_or_create(player=player, subject=subject, defaults={"at": at})
    if values == target.values[subject]:
        return False
    if subject is Subject.ROLE:
        player.groups.set(Group.objects.filter(name__in=values.pop("groups")))
        player.user_permissions.set(Permission.objects.filter(codename__in=values.pop("permissions")))
    if subject in (Subject.LIMITS, Subject.REMINDER):
        # They may have confirmed their age after the backup, and so have no wallet in it.
        Wallet.objects.filter(player=set_up_player(player=player)).update(**values)
    else:
        Player.objects.filter(pk=player.pk).update(**values)
    return True


def _carry_sessions(source: Account, target: Account) -> int:
    """End the backup's sessions that have ended since, keep those begun since, and return how many were ended.

    Every session begins with a sign-in. So if the database knows of the backup's last sign-in, it once had all of the
    backup's sessions, and any that it lacks have ended.
    """
    for name in ("session_epoch", "last_login", "last_seen"):
        ours, theirs = getattr(source.player, name), getattr(target.player, name)
        if ours and (not theirs or ours > theirs):
            Player.objects.filter(pk=target.player.pk).update(**{name: ours})
    # A guest cannot sign out, and would lose their account with their session. So never end a guest's.
    if source.player.is_guest or source.signed_in_at < target.signed_in_at:
        return 0
    # A session stores its player's primary key, so it can be copied only if that key is unchanged.
    if source.signed_in_at > target.signed_in_at and source.player.pk == target.player.pk:
        Session.objects.bulk_create(source.sessions, ignore_conflicts=True)
    ended = {each.pk for each in target.sessions} - {each.pk for each in source.sessions}
    return Session.objects.filter(pk__in=ended).delete()[0] if ended else 0
