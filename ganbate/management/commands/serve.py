import platform
from argparse import ArgumentTypeError
from functools import partial
from typing import Any

from django.core.management import BaseCommand, CommandParser

from ganbate.environment import SetupError

MAX_WORKERS = 64


def _number_in(allowed: range, rule: str, text: str) -> int:
    if not (text.isascii() and text.isdigit() and len(text) <= 5 and int(text) in allowed):
        raise ArgumentTypeError(f"{rule} from {allowed[0]} to {allowed[-1]}, not {text!r}")
    return int(text)


port_number = partial(_number_in, range(65536), "a port is a number")
worker_count = partial(_number_in, range(1, MAX_WORKERS + 1), "the number of workers is")


class Command(BaseCommand):
    help = "Migrate the database and serve the site."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument(
            "--lan", action="store_true", help="serve the home network, and keep the admin to this computer"
        )
        parser.add_argument("--host", help="address to listen on (default: 127.0.0.1, or with --lan 0.0.0.0)")
        parser.add_argument("--port", type=port_number, default=8000, help="default: 8000; 0 takes a free one")
        parser.add_argument(
            "--workers", type=worker_count, default=1, help="processes (default: 1); more need PostgreSQL and Redis"
        )

    def handle(self, *args: Any, **options: Any) -> None:
        if platform.system() == "Windows":
            raise SetupError("the server needs Linux or macOS. On Windows, run it under WSL.")
        # The server needs modules that Windows lacks, so import it only after that check.
        from ganbate.server import launch

        default_host = "0.0.0.0" if options["lan"] else "127.0.0.1"
        host = default_host if options["host"] is None else options["host"]
        launch.serve(host, options["port"], options["workers"], lan=options["lan"])
