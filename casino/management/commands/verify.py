import sys
from typing import Any

from django.core.management import BaseCommand, CommandParser

from casino.proof.verify import command


class Command(BaseCommand):
    """Puts `verify` in `ganbate help`. The command line itself runs it before Django starts."""

    help = command.HELP
    requires_system_checks = []

    def add_arguments(self, parser: CommandParser) -> None:
        command.add_arguments(parser)

    def handle(self, *args: Any, **options: Any) -> None:
        if status := command.verify_file(options["file"]):
            sys.exit(status)
