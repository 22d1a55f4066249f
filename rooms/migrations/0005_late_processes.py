from django.db import migrations, models
from django.db.models.functions import Now

HAS_COME = "They have had the room open and working."


class Migration(migrations.Migration):
    dependencies = [("rooms", "0004_watch_index")]

    operations = [
        migrations.AddField(
            model_name="webprocess",
            name="back_at",
            field=models.DateTimeField(db_default=Now(), help_text="When it started, or thawed."),
        ),
        migrations.AddField(
            model_name="webprocess",
            name="excused_until",
            field=models.DateTimeField(
                blank=True,
                null=True,
                help_text="Its players have been given back their time up to this.",
            ),
        ),
        migrations.AlterField(
            model_name="presence",
            name="process",
            field=models.ForeignKey(
                on_delete=models.CASCADE, related_name="presences", to="rooms.webprocess"
            ),
        ),
        # Those who are members already are taken to have come.
        migrations.AddField(
            model_name="member",
            name="has_come",
            field=models.BooleanField(db_default=True, default=True, help_text=HAS_COME),
        ),
        migrations.AlterField(
            model_name="member",
            name="has_come",
            field=models.BooleanField(db_default=False, default=False, help_text=HAS_COME),
        ),
    ]
