import django.contrib.postgres.fields
from django.apps.registry import Apps
from django.db import migrations, models


def count_each_limit(apps: Apps, _schema_editor: object) -> None:
    """The one count was of the five-move limit where that fitted, and else of the sixteen."""
    for game in apps.get_model("games", "Game").objects.filter(ending_plies__gt=0).iterator():
        sides = game.fen.split(":")[1:]
        short = all("K" in side for side in sides) and game.fen.count(",") <= 1
        game.limit_plies = [0, game.ending_plies] if short else [game.ending_plies]
        game.save(update_fields=["limit_plies"])


class Migration(migrations.Migration):
    dependencies = [("games", "0011_set_aside")]

    operations = [
        migrations.AddField(
            model_name="game",
            name="limit_plies",
            field=django.contrib.postgres.fields.ArrayField(
                base_field=models.PositiveSmallIntegerField(), blank=True, default=list, size=None
            ),
        ),
        migrations.RunPython(count_each_limit),
        # A table cannot be altered while checks of its updated rows are pending.
        migrations.RunSQL("SET CONSTRAINTS ALL IMMEDIATE"),
        migrations.RemoveField(model_name="game", name="ending_plies"),
        migrations.AddField(
            model_name="game",
            name="jumps",
            field=models.CharField(
                choices=[("forced", "Forced"), ("optional", "Optional"), ("huff", "Huff")],
                db_default="forced",
                default="forced",
                max_length=8,
            ),
        ),
        migrations.AlterField(
            model_name="game",
            name="reason",
            field=models.CharField(
                blank=True,
                choices=[
                    ("no-pieces", "No Pieces"),
                    ("blocked", "Blocked"),
                    ("repetition", "Repetition"),
                    ("move-limit", "Move Limit"),
                    ("lone-king", "Lone King"),
                    ("few-pieces", "Few Pieces"),
                    ("one-each", "One Each"),
                    ("resignation", "Resignation"),
                    ("time", "Time"),
                    ("agreement", "Agreement"),
                    ("left", "A player left"),
                    ("no-first-move", "No First Move"),
                    ("expired", "Expired"),
                    ("moderator", "Moderator"),
                    ("called-off", "A player resigned before both had moved"),
                    ("removed", "A moderator removed a player"),
                    ("organiser", "An event's organiser decided or stopped it"),
                    ("declined", "The challenge was declined"),
                    ("withdrawn", "The challenge was withdrawn"),
                    ("set-aside", "A bot's game, left for a person"),
                ],
                max_length=16,
            ),
        ),
    ]
