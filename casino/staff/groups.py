"""The ready-made groups of staff."""

from typing import Any

from django.apps import apps
from django.contrib.auth.management import create_permissions
from django.contrib.auth.models import Group, Permission

OPERATE = "accounts.operate"
_READ = ["view_player", "view_ledgerentry", "view_seedpair", "view_deal"]
GROUPS = {"Support": _READ, "Operators": [*_READ, "operate"]}


def make_groups(**_: Any) -> None:
    for label in ("accounts", "fairness", "casino"):
        create_permissions(apps.get_app_config(label), verbosity=0)
    for name, codenames in GROUPS.items():
        Group.objects.get_or_create(name=name)[0].permissions.set(Permission.objects.filter(codename__in=codenames))
