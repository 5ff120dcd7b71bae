import django.db.models.deletion
import django.utils.timezone
from django.db import migrations, models

import casino.models.deals


class Migration(migrations.Migration):
    dependencies = [
        ("casino", "0013_join_codes"),
    ]

    operations = [
        migrations.AddField(
            model_name="room",
            name="last_tournament",
            field=models.IntegerField(help_text="Its number. Null if there has been none.", null=True),
        ),
        migrations.AddField(
            model_name="round",
            name="chip_wagers",
            field=models.JSONField(
                help_text="By seat, [spot, stake, payout] for each wager of chips played.", null=True
            ),
        ),
        migrations.AddField(
            model_name="round",
            name="tournament",
            field=models.JSONField(help_text="A `TournamentHand`, if it is played for chips.", null=True),
        ),
        migrations.CreateModel(
            name="Tournament",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("number", models.IntegerField(help_text="From 1.")),
                ("table", models.CharField(choices=casino.models.deals.table_choices, max_length=24)),
                ("hands", models.SmallIntegerField()),
                ("played", models.SmallIntegerField(default=0)),
                ("entrants", models.JSONField(help_text="An `Entrant` for each seat, in order.")),
                ("first_round", models.BigIntegerField()),
                ("last_round", models.BigIntegerField(help_text="Null until it has finished.", null=True)),
                ("started_at", models.DateTimeField(default=django.utils.timezone.now)),
                ("paused_at", models.DateTimeField(null=True)),
                (
                    "ended_early",
                    models.BooleanField(
                        default=False, help_text="If it has not finished, it does with the open round."
                    ),
                ),
                (
                    "room",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="tournaments",
                        to="casino.room",
                    ),
                ),
            ],
            options={
                "default_permissions": (),
                "constraints": [
                    models.UniqueConstraint(fields=("room", "number"), name="one_tournament_a_number"),
                    models.UniqueConstraint(
                        condition=models.Q(("last_round", None)), fields=("room",), name="one_tournament_a_time"
                    ),
                ],
            },
        ),
    ]
