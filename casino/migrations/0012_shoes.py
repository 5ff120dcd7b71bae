from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("casino", "0011_deals_by_time"),
        ("fairness", "0003_timeline"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.AddField(
            model_name="deal",
            name="burn_card",
            field=models.SmallIntegerField(null=True),
        ),
        migrations.AddField(
            model_name="deal",
            name="cards_left",
            field=models.SmallIntegerField(null=True),
        ),
        migrations.AddField(
            model_name="deal",
            name="shoe_hand",
            field=models.SmallIntegerField(null=True),
        ),
        migrations.AddField(
            model_name="deal",
            name="shoe_number",
            field=models.BigIntegerField(null=True),
        ),
        migrations.AddField(
            model_name="deal",
            name="unseen",
            field=models.CharField(max_length=52, null=True),
        ),
        migrations.AddField(
            model_name="round",
            name="burn_card",
            field=models.SmallIntegerField(null=True),
        ),
        migrations.AddField(
            model_name="round",
            name="cards_left",
            field=models.SmallIntegerField(null=True),
        ),
        migrations.AddField(
            model_name="round",
            name="shoe_hand",
            field=models.SmallIntegerField(null=True),
        ),
        migrations.AddField(
            model_name="round",
            name="shoe_number",
            field=models.BigIntegerField(null=True),
        ),
        migrations.AddField(
            model_name="round",
            name="unseen",
            field=models.CharField(max_length=52, null=True),
        ),
        migrations.AddConstraint(
            model_name="deal",
            constraint=models.UniqueConstraint(
                condition=models.Q(("round", None), ("shoe_number__isnull", False)),
                fields=("player", "table", "shoe_number", "shoe_hand"),
                name="one_deal_a_hand",
            ),
        ),
    ]
