from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("puzzles", "0001_initial")]

    operations = [
        migrations.AddField(
            model_name="searchedseat",
            name="edition",
            field=models.PositiveSmallIntegerField(
                db_default=1, help_text="Of the verdicts that it was read by."
            ),
        ),
        migrations.AddField(
            model_name="attempt",
            name="shown_on",
            field=models.DateField(blank=True, help_text="When it last was, in UTC.", null=True),
        ),
        migrations.AddField(
            model_name="attempt",
            name="unjudged",
            field=models.TextField(
                blank=True,
                db_default="",
                default="",
                help_text="Its first line that left the solution, before the engine's verdict.",
            ),
        ),
        migrations.AlterField(
            model_name="attempt",
            name="outcome",
            field=models.CharField(
                blank=True,
                choices=[
                    ("found", "Found"),
                    ("hinted", "Found after a hint"),
                    ("missed", "A wrong move, or the solution was shown"),
                    ("unrated", "After a move that was called neither right nor wrong"),
                ],
                help_text="Empty while it is going on.",
                max_length=8,
            ),
        ),
    ]
