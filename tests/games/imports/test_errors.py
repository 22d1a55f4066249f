"""An import's errors are stored as codes, and put into words when they are shown."""

import pytest
from django.db import connection
from django.db.migrations.executor import MigrationExecutor
from django.utils import timezone

from games import words
from games.imports.models import Entry, Import
from tests.games.imports.test_import import paste

pytestmark = pytest.mark.django_db


def test_the_cause_inside_a_games_error_is_worded_only_when_shown(client, monkeypatch):
    paste(client, '[FEN "B:W18:B1,14,15"] 1. 1-5 *')
    assert Entry.objects.get().error.message == (
        "Game 1: At move 1, Black's 1-5: You must jump. The pieces on 14 and 15 can capture."
    )

    monkeypatch.setitem(words.SENTENCES, "list-and", "{others} et {last}")

    assert "pieces on 14 et 15" in client.get(Import.objects.get().get_absolute_url()).text


def test_errors_that_were_stored_as_sentences_still_show(client):
    executor = MigrationExecutor(connection)
    apps = executor.migrate([("imports", "0002_kept_for_good")]).apps
    imports, entries = (apps.get_model("imports", name).objects for name in ("Import", "Entry"))
    now = timezone.now()
    refused = imports.create(finished_at=now, error="No game {was} found.")
    no_room = imports.create(finished_at=now, total=5)
    read = imports.create(finished_at=now, total=2, done=2, refused=1)
    entries.create(source=read, number=1, error="Game 1 (Zoë): A <comment> opens with {.")
    fine = entries.create(source=read, number=2)
    connection.check_constraints()

    MigrationExecutor(connection).migrate(executor.loader.graph.leaf_nodes("imports"))

    def page(source):
        return client.get(f"/import/{source.public_id}/").text

    assert "No game {was} found." in page(refused)
    assert "You can keep 20,000 imported games, from 30 MB" in page(no_room)
    assert "1 game imported. 1 could not be read." in page(read)
    assert "Game 1 (Zoë): A &lt;comment&gt; opens with {." in page(read)
    assert Entry.objects.get(error__isnull=True).pk == fine.pk
