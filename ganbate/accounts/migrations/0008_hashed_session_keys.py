import hashlib
from typing import Any

from django.db import migrations
from django.db.models.functions import Length


def hash_keys(apps: Any, schema_editor: Any) -> None:
    sessions = apps.get_model("sessions", "Session").objects.using(schema_editor.connection.alias)
    # A key has 32 characters and its hash has 40, so no key is hashed twice.
    in_clear = sessions.alias(length=Length("session_key")).exclude(length=40)
    for key in list(in_clear.values_list("pk", flat=True)):
        sessions.filter(pk=key).update(session_key=hashlib.sha256(key.encode()).hexdigest()[:40])


class Migration(migrations.Migration):
    dependencies = [("accounts", "0007_forget_reasons"), ("sessions", "0001_initial")]

    # A hash cannot be undone. `ganbate restore --going-back` takes the keys from the backup instead.
    operations = [migrations.RunPython(hash_keys, migrations.RunPython.noop)]
