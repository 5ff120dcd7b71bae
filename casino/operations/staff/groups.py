"""The ready-made groups of staff."""

from typing import Any

from django.apps import apps
from django.contrib.auth.management import create_permissions
from django.contrib.auth.models import Group, Permission
from django.db import DEFAULT_DB_ALIAS

OPERATE = "accounts.operate"
_READ = ["view_player", "view_ledgerentry", "view_seedpair", "view_deal", "view_room"]
GROUPS = {"Support": _READ, "Operators": [*_READ, "operate"]}


def make_groups(*, using: str = DEFAULT_DB_ALIAS, **_: Any) -> None:
    for label in ("accounts", "fairness", "casino"):
        create_permissions(apps.get_app_config(label), verbosity=0, using=using)
    for name, codenames in GROUPS.items():
        group = Group.objects.using(using).get_or_create(name=name)[0]
        group.permissions.set(Permission.objects.using(using).filter(codename__in=codenames))
