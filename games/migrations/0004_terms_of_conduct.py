from django.apps.registry import Apps
from django.db import migrations, models


def spell_out_strangers(apps: Apps, _: object) -> None:
    apps.get_model("games", "Game").objects.filter(strangers=True).update(
        first_move_seconds=60, claim_wait="stranger", phrases_only=True, listed=True
    )


class Migration(migrations.Migration):
    dependencies = [
        ("games", "0003_endings_and_stand_in"),
    ]

    operations = [
        migrations.AddField(
            model_name="game",
            name="claim_wait",
            field=models.CharField(
                choices=[("friend", "Friend"), ("stranger", "Stranger")],
                db_default="friend",
                default="friend",
                max_length=8,
            ),
        ),
        migrations.AddField(
            model_name="game",
            name="first_move_seconds",
            field=models.PositiveIntegerField(
                db_default=0, default=0, help_text="For each side's first move; 0 for no limit."
            ),
        ),
        migrations.AddField(
            model_name="game",
            name="listed",
            field=models.BooleanField(
                db_default=False, default=False, help_text="On the watch page."
            ),
        ),
        migrations.AddField(
            model_name="game",
            name="phrases_only",
            field=models.BooleanField(
                db_default=False, default=False, help_text="Chat is by set phrases."
            ),
        ),
        migrations.RunPython(spell_out_strangers, migrations.RunPython.noop),
    ]
