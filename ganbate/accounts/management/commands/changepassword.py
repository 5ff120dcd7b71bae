import getpass
from typing import Any

from django.contrib.auth.management.commands import changepassword

from ganbate.accounts.models import Player
from ganbate.accounts.players import sign_out_everywhere


class Command(changepassword.Command):
    help = "Change an account's password, which signs it out everywhere and revokes its API tokens."

    def handle(self, *args: Any, **options: Any) -> str:
        done = super().handle(*args, **options)
        sign_out_everywhere(player=Player.objects.get(username=options["username"] or getpass.getuser()))
        return f"{done}. Its API tokens are revoked."
