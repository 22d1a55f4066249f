from django.apps.registry import Apps
from django.db import migrations, models
from django.db.backends.base.schema import BaseDatabaseSchemaEditor

CODES = {
    "Hello!": "hello",
    "Good luck!": "good-luck",
    "Nice move!": "nice-move",
    "Oops!": "oops",
    "Thanks!": "thanks",
    "Well played!": "well-played",
    "Good game!": "good-game",
    "I have to go.": "must-go",
}


def code_phrases(apps: Apps, schema_editor: BaseDatabaseSchemaEditor) -> None:
    codes = [models.When(text=words, then=models.Value(code)) for words, code in CODES.items()]
    said = apps.get_model("chat", "Message").objects.filter(text__in=CODES)
    said.update(phrase=models.Case(*codes))


def word_phrases(apps: Apps, schema_editor: BaseDatabaseSchemaEditor) -> None:
    apps.get_model("chat", "Message").objects.exclude(phrase="").update(text=models.F("typed"))


class Migration(migrations.Migration):
    dependencies = [("chat", "0003_message_key")]

    operations = [
        migrations.AddField(
            model_name="message",
            name="phrase",
            field=models.CharField(
                blank=True,
                db_default="",
                default="",
                help_text="A set phrase's code, shown for the text.",
                max_length=16,
            ),
        ),
        migrations.RunPython(code_phrases, word_phrases),
    ]
