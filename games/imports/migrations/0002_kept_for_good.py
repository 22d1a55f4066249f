from typing import Any

from django.contrib.sessions.backends.db import SessionStore
from django.db import migrations, models
from django.db.models import Q
from django.db.models.functions import Now


def keep_for_good(apps: Any, schema_editor: Any) -> None:
    """One whose time has come may have been deleted by its owner, so it still goes.

    So, in its time, does one that neither a player nor a session holds: nobody could delete it.
    """
    imports = apps.get_model("imports", "Import").objects.filter(expires_at__gt=Now())
    held: list[int] = []
    if imports.filter(player=None).exists():
        sessions = apps.get_model("sessions", "Session").objects.filter(expire_date__gt=Now())
        for data in sessions.values_list("session_data", flat=True).iterator():
            held += SessionStore().decode(data).get("imports", [])
    imports.filter(~Q(player=None) | Q(pk__in=held)).update(expires_at=None)


class Migration(migrations.Migration):
    dependencies = [
        ("imports", "0001_initial"),
        ("sessions", "0001_initial"),
    ]

    operations = [
        migrations.AddField(
            model_name="import",
            name="encoding",
            field=models.CharField(
                blank=True, db_default="", default="", help_text="Empty for UTF-8.", max_length=32
            ),
        ),
        migrations.AddField(
            model_name="import",
            name="size",
            field=models.PositiveIntegerField(
                db_default=0, default=0, help_text="Of the file, in bytes."
            ),
        ),
        migrations.AlterField(
            model_name="import",
            name="expires_at",
            field=models.DateTimeField(
                blank=True,
                db_index=True,
                help_text="Set when it is deleted, for the lane.",
                null=True,
            ),
        ),
        migrations.RunPython(keep_for_good, migrations.RunPython.noop),
    ]
