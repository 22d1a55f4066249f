from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("games", "0008_binding_games"),
    ]

    operations = [
        migrations.AddIndex(
            model_name="game",
            index=models.Index(
                condition=models.Q(("deadline_at__isnull", False), ("listed", True)),
                fields=["turn_started_at"],
                name="game_listed",
            ),
        ),
    ]
