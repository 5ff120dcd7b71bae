"""Take the reasons that staff typed out of the log's lines about deleted players, because a reason may name them."""

from typing import Any

from django.db import migrations


def forget_reasons(apps: Any, schema_editor: Any) -> None:
    lines = apps.get_model("admin", "LogEntry").objects.using(schema_editor.connection.alias)
    for line in lines.filter(object_id=None, object_repr="A deleted player", change_message__contains=":"):
        lines.filter(pk=line.pk).update(change_message=line.change_message.partition(":")[0])


class Migration(migrations.Migration):
    dependencies = [("accounts", "0006_fold_name_keys"), ("admin", "0003_logentry_add_action_flag_choices")]

    operations = [migrations.RunPython(forget_reasons, migrations.RunPython.noop)]
