import sys
from typing import Any

from django.core.management import BaseCommand, CommandParser

from casino.proof.verify import command


class Command(BaseCommand):
    """Lists `verify` in `ganbate help`. `ganbate verify` itself is run by `ganbate.cli`, without starting Django."""

    help = command.HELP
    requires_system_checks = []

    def add_arguments(self, parser: CommandParser) -> None:
        command.add_arguments(parser)

    def handle(self, *args: Any, **options: Any) -> None:
        if status := command.verify_file(options["file"]):
            sys.exit(status)
