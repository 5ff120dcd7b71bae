"""When a player's protections last changed, by which a restore tells whether the backup or the database is newer."""

from django.utils import timezone

from ganbate.accounts.models import Change, Player


def note_change(player: Player, subject: Change.Subject) -> None:
    """Note the time, in the transaction that makes the change."""
    Change.objects.update_or_create(player=player, subject=subject, defaults={"at": timezone.now()})
