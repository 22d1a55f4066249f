import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("alerts", "0002_follow_outages"),
        ("games", "0007_challenge_reasons"),
    ]

    operations = [
        migrations.AddField(
            model_name="alert",
            name="code",
            field=models.TextField(default="worded", help_text="That of its `AlertKind`."),
            preserve_default=False,
        ),
        migrations.AddField(
            model_name="alert",
            name="values",
            field=models.JSONField(blank=True, default=dict),
        ),
        migrations.RunSQL(
            """UPDATE alerts_alert SET "values" = jsonb_build_object('title', title, 'body', body)"""
        ),
        migrations.RemoveField(model_name="alert", name="title"),
        migrations.RemoveField(model_name="alert", name="body"),
        migrations.AddField(
            model_name="alert",
            name="game",
            field=models.ForeignKey(
                blank=True,
                null=True,
                on_delete=django.db.models.deletion.CASCADE,
                related_name="+",
                to="games.game",
            ),
        ),
    ]
