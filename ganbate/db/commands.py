"""What the commands that work on the database have in common."""

from django.core.management import BaseCommand


class DatabaseCommand(BaseCommand):
    """Skips Django's checks. They load every view, which such a command never uses, and take a third of its time."""

    requires_system_checks = []
