from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("games", "0010_excused_time"),
    ]

    operations = [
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
