from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("games", "0009_watch_index")]

    operations = [
        migrations.AddField(
            model_name="game",
            name="under_way",
            field=models.BooleanField(
                db_default=False, default=False, help_text="Both had moved before some takeback."
            ),
        ),
        migrations.AddField(
            model_name="seat",
            name="excused_turn",
            field=models.PositiveIntegerField(blank=True, null=True),
        ),
        migrations.AddField(
            model_name="seat",
            name="excused_ms",
            field=models.IntegerField(
                db_default=0,
                default=0,
                help_text="Of that turn, while the site had cut the player off.",
            ),
        ),
    ]
