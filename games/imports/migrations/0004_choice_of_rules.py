from django.db import migrations, models

from games.imports.models import RefusalDecoder, RefusalEncoder


class Migration(migrations.Migration):
    dependencies = [("imports", "0003_errors_as_codes")]

    operations = [
        migrations.AddField(
            "import",
            "fitting",
            models.TextField(
                blank=True,
                default="",
                db_default="",
                help_text="Keys, where its games fit several.",
            ),
        ),
        migrations.AddField(
            "import",
            "preferred",
            models.CharField(
                max_length=32,
                blank=True,
                default="",
                db_default="",
                help_text="The owner's, of those.",
            ),
        ),
        migrations.AlterField(
            "entry",
            "notes",
            models.JSONField(default=list, encoder=RefusalEncoder, decoder=RefusalDecoder),
        ),
    ]
