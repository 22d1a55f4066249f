"""Hand every block, and the permissions over blocks, to the players app."""

from django.db import migrations

COPY = """
    INSERT INTO {target}_block (player_id, target_id, kind, reason, created_at)
    SELECT player_id, target_id, kind, reason, created_at FROM {source}_block ORDER BY id;
    DELETE FROM {source}_block;
    SET CONSTRAINTS ALL IMMEDIATE;
    UPDATE django_content_type SET app_label = '{target}'
    WHERE app_label = '{source}' AND model = 'block';
"""


class Migration(migrations.Migration):
    dependencies = [
        ("chat", "0001_initial"),
        ("contenttypes", "0002_remove_content_type_name"),
        ("players", "0002_block"),
    ]

    operations = [
        migrations.RunSQL(
            COPY.format(source="chat", target="players"),
            reverse_sql=COPY.format(source="players", target="chat"),
        ),
        migrations.DeleteModel(name="Block"),
    ]
