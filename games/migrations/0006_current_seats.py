from django.apps.registry import Apps
from django.db import migrations, models

HELP = "Cleared when the game is settled."


def mark_current_seats(apps: Apps, _: object) -> None:
    apps.get_model("games", "Seat").objects.filter(game__settled_at=None).update(current=True)


class Migration(migrations.Migration):
    dependencies = [("games", "0005_ballot")]

    # The column starts out false, so that only the few seats of unsettled games are rewritten.
    operations = [
        migrations.AddField(
            model_name="seat",
            name="current",
            field=models.BooleanField(db_default=False, default=False, help_text=HELP),
        ),
        migrations.AlterField(
            model_name="seat",
            name="current",
            field=models.BooleanField(db_default=True, default=True, help_text=HELP),
        ),
        migrations.AddIndex(
            model_name="seat",
            index=models.Index(
                condition=models.Q(("current", True)), fields=["player"], name="seat_current"
            ),
        ),
        migrations.RunPython(mark_current_seats, migrations.RunPython.noop),
    ]
