import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("games", "0010_excused_time"),
        ("trophies", "0004_event_facts"),
    ]

    operations = [
        migrations.AlterField(
            model_name="fact",
            name="game",
            field=models.ForeignKey(
                db_index=False,
                on_delete=django.db.models.deletion.CASCADE,
                related_name="facts",
                to="games.game",
            ),
        ),
    ]
