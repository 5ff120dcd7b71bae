"""Bringing a data folder or database up to date, so that nobody has to do it by hand."""

from django.core.management import call_command
from django.db import DatabaseError, connection

from ganbate.environment import SetupError


def migrate() -> None:
    try:
        connection.ensure_connection()
    except DatabaseError as error:
        raise SetupError(f"cannot open the database: {str(error).splitlines()[0]}") from None
    call_command("migrate", interactive=False, verbosity=0)
