from typing import Any

from django.db import migrations, models

from games.imports.models import AS_WORDED, RefusalDecoder, RefusalEncoder

STORED: dict[str, Any] = {
    "null": True,
    "blank": True,
    "encoder": RefusalEncoder,
    "decoder": RefusalDecoder,
}

SENTENCE = f"""
    WHEN error <> '' THEN jsonb_build_object(
        'code', '{AS_WORDED}', 'values', jsonb_build_object('text', error)
    )
"""
# An import that passed the quota had no error: it was counted, and ended with no game read.
NO_ROOM = """
    WHEN finished_at IS NOT NULL AND total > 0 AND done = 0
    THEN '{"code": "import-no-room", "values": {"games": 20000, "megabytes": 30}}'::jsonb
"""


def convert(model: str, cases: str, field: models.JSONField) -> migrations.RunSQL:
    alter = f"ALTER TABLE imports_{model} ALTER error"
    return migrations.RunSQL(
        f"{alter} DROP NOT NULL, ALTER error TYPE jsonb USING CASE {cases} END",
        f"{alter} TYPE text USING coalesce(error #>> '{{values,text}}', error ->> 'code', ''), "
        "ALTER error SET NOT NULL",
        state_operations=[migrations.AlterField(model, "error", field)],
    )


class Migration(migrations.Migration):
    dependencies = [("imports", "0002_kept_for_good")]

    operations = [
        convert("entry", SENTENCE, models.JSONField(**STORED)),
        convert(
            "import",
            SENTENCE + NO_ROOM,
            models.JSONField(help_text="Why the file was refused as a whole.", **STORED),
        ),
    ]
