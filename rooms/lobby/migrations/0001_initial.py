from django.db import migrations, models


class Migration(migrations.Migration):
    initial = True

    dependencies = []

    operations = [
        migrations.CreateModel(
            name="Attendance",
            fields=[
                ("process", models.UUIDField(primary_key=True, serialize=False)),
                (
                    "visitors",
                    models.JSONField(
                        help_text="Pairs of a browser and a player's id; either may be 0."
                    ),
                ),
                ("seen_at", models.DateTimeField()),
            ],
        ),
    ]
