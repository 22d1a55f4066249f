import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("quick", "0001_initial"),
        ("rooms", "0005_late_processes"),
    ]

    operations = [
        migrations.AddField(
            model_name="ticket",
            name="accepted",
            field=models.BooleanField(db_default=False, default=False),
        ),
        migrations.AddField(
            model_name="ticket",
            name="closed_for",
            field=models.BigIntegerField(
                db_default=0,
                default=0,
                help_text="The id of a game in which they want no more offers.",
            ),
        ),
        migrations.AddField(
            model_name="ticket",
            name="missed",
            field=models.PositiveSmallIntegerField(
                db_default=0, default=0, help_text="Offers that ran out unanswered."
            ),
        ),
        migrations.AddField(
            model_name="ticket",
            name="offer_until",
            field=models.DateTimeField(blank=True, help_text="The latest offer's end.", null=True),
        ),
        migrations.AddField(
            model_name="ticket",
            name="partner",
            field=models.ForeignKey(
                blank=True,
                db_constraint=False,
                help_text="An offer is two tickets that point at each other.",
                null=True,
                on_delete=django.db.models.deletion.DO_NOTHING,
                related_name="+",
                to="quick.ticket",
            ),
        ),
        migrations.AddField(
            model_name="ticket",
            name="room",
            field=models.ForeignKey(
                blank=True,
                help_text="Where they play the bot that filled in.",
                null=True,
                on_delete=django.db.models.deletion.CASCADE,
                related_name="+",
                to="rooms.room",
            ),
        ),
    ]
