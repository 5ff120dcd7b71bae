from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("casino", "0009_rounds_by_commitment"),
    ]

    operations = [
        migrations.AddField(
            model_name="savedstrategy",
            name="base_bet_cents",
            field=models.BigIntegerField(help_text="The base bet to which an import scaled its amounts.", null=True),
        ),
    ]
