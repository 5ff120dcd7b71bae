import sys
from typing import Any

from django.core.management import BaseCommand, CommandParser

from casino.proofs import verify_command


class Command(BaseCommand):
    """Puts `verify` in `ganbate help`. The command line itself runs it before Django starts."""

    help = verify_command.HELP
    requires_system_checks = []

    def add_arguments(self, parser: CommandParser) -> None:
        verify_command.add_arguments(parser)

    def handle(self, *args: Any, **options: Any) -> None:
        if status := verify_command.verify_file(options["file"]):
            sys.exit(status)
