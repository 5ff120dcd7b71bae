import uuid
from typing import Any

import django.db.models.deletion
from django.conf import settings
from django.db import migrations, models


def make_site_id(apps: Any, schema_editor: Any) -> None:
    apps.get_model("accounts", "SiteId").objects.using(schema_editor.connection.alias).create()


class Migration(migrations.Migration):
    dependencies = [
        ("accounts", "0008_hashed_session_keys"),
    ]

    operations = [
        migrations.CreateModel(
            name="SiteId",
            fields=[
                ("id", models.UUIDField(default=uuid.uuid4, primary_key=True, serialize=False)),
            ],
            options={
                "default_permissions": (),
            },
        ),
        migrations.CreateModel(
            name="Change",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                (
                    "subject",
                    models.CharField(
                        choices=[
                            ("password", "Password"),
                            ("email", "Email"),
                            ("role", "Role"),
                            ("suspension", "Suspension"),
                            ("limits", "Limits"),
                            ("reminder", "Reminder"),
                        ],
                        max_length=16,
                    ),
                ),
                ("at", models.DateTimeField()),
                (
                    "player",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
            options={
                "default_permissions": (),
                "constraints": [models.UniqueConstraint(fields=("player", "subject"), name="one_change_a_subject")],
            },
        ),
        migrations.RunPython(make_site_id, migrations.RunPython.noop),
    ]
