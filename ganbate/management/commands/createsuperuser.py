from typing import Any

from django.contrib.auth.management.commands import createsuperuser
from django.core.management import CommandParser

from ganbate.db.setup import migrate


class Command(createsuperuser.Command):
    """Django's command, except that it migrates first and does not ask for an email address."""

    requires_migrations_checks = False

    def add_arguments(self, parser: CommandParser) -> None:
        super().add_arguments(parser)
        parser.set_defaults(email="")

    def handle(self, *args: Any, **options: Any) -> None:
        migrate()
        super().handle(*args, **options)
