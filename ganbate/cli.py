"""The `ganbate` command: Django's commands, and the project's own beside them."""

import os
import sys

from django.core.management import execute_from_command_line

from ganbate.environment import SetupError


def main() -> None:
    # Not setdefault: a shell left pointing at another Django project must not change this one.
    os.environ["DJANGO_SETTINGS_MODULE"] = "ganbate.settings"
    try:
        execute_from_command_line(["ganbate", *sys.argv[1:]])
    except SetupError as error:
        sys.exit(f"ganbate: {error}")
