from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("lessons", "0001_initial"),
    ]

    operations = [
        migrations.AlterField(
            model_name="progress",
            name="lesson",
            field=models.CharField(help_text="The name of its file.", max_length=64),
        ),
    ]
