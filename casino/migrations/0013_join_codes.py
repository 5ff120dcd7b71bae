from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("casino", "0012_shoes"),
    ]

    operations = [
        migrations.AddField(
            model_name="room",
            name="join_code",
            field=models.CharField(blank=True, help_text="Typed at /join.", max_length=8, null=True, unique=True),
        ),
        migrations.AddField(
            model_name="room",
            name="join_until",
            field=models.DateTimeField(help_text="When the short code expires.", null=True),
        ),
    ]
