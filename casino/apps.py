from django.apps import AppConfig
from django.db.models.signals import post_migrate, pre_delete


class CasinoConfig(AppConfig):
    name = "casino"

    def ready(self) -> None:
        from casino.operations.staff.groups import make_groups
        from casino.rooms.seats import tell_rooms_of_deletion
        from ganbate.accounts.models import Wallet

        # Django creates permissions only after all migrations have run, so a migration cannot make the groups.
        post_migrate.connect(make_groups, sender=self)
        pre_delete.connect(tell_rooms_of_deletion, sender=Wallet)
