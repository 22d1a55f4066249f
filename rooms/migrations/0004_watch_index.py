from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("games", "0009_watch_index"),
        ("players", "0004_sign_outs"),
        ("rooms", "0003_kept_seat"),
    ]

    operations = [
        migrations.AddIndex(
            model_name="room",
            index=models.Index(
                condition=models.Q(("closure", ""), ("public", True)),
                fields=["game"],
                name="room_public",
            ),
        ),
    ]
