from typing import Any

import django.db.models.deletion
from django.conf import settings
from django.db import migrations, models
from django.utils import timezone

from casino import models as today
from casino.models.shoes import SHOE_COLUMNS
from casino.settlement.luck import is_kept
from ganbate.accounts.reminders import PAUSE_THAT_ENDS_PLAY, visit_start


def add_up_visits(apps: Any, schema_editor: Any) -> None:
    """Give the visits that are under way their figures. Today's models do the sums, and are never stored."""
    alias, now = schema_editor.connection.alias, timezone.now()
    deal_model, point_model = apps.get_model("casino", "Deal"), apps.get_model("casino", "VisitPoint")
    columns = [field.attname for field in point_model._meta.fields]
    wallets = apps.get_model("accounts", "Wallet").objects.using(alias)
    for wallet in wallets.filter(last_deal_at__gt=now - PAUSE_THAT_ENDS_PLAY):
        running, points = today.VisitPoint(player_id=wallet.player_id, since=visit_start(wallet, now)), []
        deals = deal_model.objects.using(alias).filter(player=wallet.player_id, created_at__gte=running.since)
        count = deals.count()
        for row in deals.order_by("pk").values("table", "winner", "wagers", "rebated", *SHOE_COLUMNS).iterator():
            deal = today.Deal(**row)
            running.add(deal.table_definition, deal.verdict, deal.shoe)
            if is_kept(running.deals) or running.deals == count:
                points.append(point_model(**{name: getattr(running, name) for name in columns}))
        point_model.objects.using(alias).bulk_create(points)


class Migration(migrations.Migration):
    dependencies = [
        ("accounts", "0009_changes_and_site_id"),
        ("casino", "0015_screens"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.CreateModel(
            name="VisitPoint",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("deals", models.BigIntegerField(default=0)),
                ("wins", models.BigIntegerField(default=0)),
                ("losses", models.BigIntegerField(default=0)),
                ("stake_cents", models.BigIntegerField(default=0)),
                ("net_cents", models.BigIntegerField(default=0)),
                ("expected_net_microcents", models.BigIntegerField(default=0, help_text="Millionths of a cent.")),
                ("variance", models.FloatField(default=0, help_text="Of the net, in cents squared.")),
                ("since", models.DateTimeField(help_text="When the visit began, or was last reset.")),
                ("wins_in_a_row", models.IntegerField(default=0)),
                ("losses_in_a_row", models.IntegerField(default=0)),
                ("most_wins_in_a_row", models.IntegerField(default=0)),
                ("most_losses_in_a_row", models.IntegerField(default=0)),
                (
                    "player",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="visit_points",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
            options={
                "default_permissions": (),
                "constraints": [models.UniqueConstraint(fields=("player", "deals"), name="one_visit_point_a_count")],
            },
        ),
        migrations.RunPython(add_up_visits, migrations.RunPython.noop),
    ]
