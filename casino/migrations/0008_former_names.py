from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("casino", "0007_away_seats"),
    ]

    operations = [
        migrations.AddField(
            model_name="member",
            name="former_names",
            field=models.JSONField(default=list, help_text="[last round under it, name] each, oldest first."),
        ),
    ]
