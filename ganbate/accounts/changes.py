"""Recording when a player's password, email, role, suspension, limits or reminder last changed.

A restore compares these times in the backup and in the database, and keeps the newer setting.
"""

from django.utils import timezone

from ganbate.accounts.models import Change, Player


def note_change(player: Player, subject: Change.Subject) -> None:
    """Record the time of a change. Call this in the transaction that makes the change."""
    Change.objects.update_or_create(player=player, subject=subject, defaults={"at": timezone.now()})
