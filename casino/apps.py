from django.apps import AppConfig
from django.db.models.signals import post_migrate


class CasinoConfig(AppConfig):
    name = "casino"

    def ready(self) -> None:
        from casino.staff.groups import make_groups

        # Not a migration: permissions are themselves made after the migrations.
        post_migrate.connect(make_groups, sender=self)
