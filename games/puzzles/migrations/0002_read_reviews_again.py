from django.db import migrations


class Migration(migrations.Migration):
    """More errors count as mistakes, so each review is read again when its player next looks."""

    dependencies = [("puzzles", "0001_initial")]

    operations = [migrations.RunSQL("DELETE FROM puzzles_searchedseat", migrations.RunSQL.noop)]
