from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("puzzles", "0002_second_ways_and_editions")]

    operations = [
        migrations.AlterField(
            model_name="puzzlerating",
            name="seen",
            field=models.BinaryField(default=b"", help_text="A bit for each puzzle; see `picker`."),
        ),
    ]
