from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("games", "0004_terms_of_conduct"),
    ]

    operations = [
        migrations.AddField(
            model_name="game",
            name="ballot_number",
            field=models.PositiveSmallIntegerField(
                db_default=0,
                default=0,
                help_text="Of the opening that was drawn for it; 0 for none.",
            ),
        ),
    ]
