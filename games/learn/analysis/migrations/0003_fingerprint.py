import hashlib
import json
from typing import Any

import django.db.models.deletion
from django.db import migrations, models


def fingerprint_hidden(apps: Any, schema_editor: Any) -> None:
    fingerprints = apps.get_model("analysis", "Fingerprint").objects
    for study in apps.get_model("analysis", "Study").objects.filter(hidden=True).iterator():
        title, nodes = study.title, study.document["nodes"]
        texts = (n.get(key) for n in (study.document, *nodes) for key in ("comment", "before"))
        comments, moves = sorted(filter(None, texts)), sorted(node["move"] for node in nodes)
        for pair in [(title, comments), (moves, comments)] if comments else [(title, moves)]:
            digest = hashlib.sha256(json.dumps(pair).encode()).hexdigest()
            fingerprints.create(study=study, digest=digest)


class Migration(migrations.Migration):
    dependencies = [
        ("analysis", "0002_study"),
    ]

    operations = [
        migrations.CreateModel(
            name="Fingerprint",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("digest", models.CharField(db_index=True, max_length=64)),
                (
                    "study",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="+",
                        to="analysis.study",
                    ),
                ),
            ],
        ),
        migrations.RunPython(fingerprint_hidden, migrations.RunPython.noop),
    ]
