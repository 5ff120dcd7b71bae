from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("fairness", "0002_rooms"),
    ]

    operations = [
        migrations.CreateModel(
            name="Timeline",
            fields=[
                ("id", models.SmallIntegerField(default=1, primary_key=True, serialize=False)),
                ("name", models.CharField(max_length=64)),
            ],
            options={
                "default_permissions": (),
            },
        ),
    ]
