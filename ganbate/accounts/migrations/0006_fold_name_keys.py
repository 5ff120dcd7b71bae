"""Fold the invisible characters out of stored name keys, so that no new name can sit beside an old one."""

import unicodedata
from typing import Any

import regex
from django.apps.registry import Apps
from django.db import migrations


def fold_name_keys(apps: Apps, schema_editor: Any) -> None:
    players = apps.get_model("accounts", "Player")._base_manager.using(schema_editor.connection.alias)
    for pk, key in list(players.filter(is_guest=False).order_by("pk").values_list("pk", "name_key")):
        visible = regex.sub(r"\p{Default_Ignorable_Code_Point}", "", regex.sub("[\u115f\u1160\u2800]", " ", key))
        folded = " ".join(unicodedata.normalize("NFKC", visible).split())
        # An account whose folded key is blank or taken keeps its own, and signs in as it always has.
        if folded not in ("", key) and not players.filter(name_key=folded).exists():
            players.filter(pk=pk).update(name_key=folded)


class Migration(migrations.Migration):
    dependencies = [("accounts", "0005_tombstones")]

    operations = [migrations.RunPython(fold_name_keys, migrations.RunPython.noop)]
