import re
from datetime import timedelta
from importlib import import_module

import pytest
from django.apps import apps
from django.conf import settings
from django.core.files.uploadedfile import SimpleUploadedFile
from django.db.models.functions import Now
from django.test import Client
from django.utils import timezone

from games.imports import models, reader, views, work
from games.imports.forms import ECHOED_BYTES
from games.imports.models import Entry, Import, Upload
from games.models import Game
from games.people.accounts import profiles
from games.people.accounts.profiles import merge
from games.rules.pdn import MAX_BYTES, read_games
from tests.cast import board_in, client_of, guest

pytestmark = pytest.mark.django_db

GOOD = """[Event "Club <night>"][Black "Ada"][White "Bo"][Result "1-0"][GameType "21"]
1. 11-15 22-18 2. 15x22 25x18 1-0
"""
BAD = '[Event "Second"]\n1. 11-15 22-18 2. 9-13 *\n'
MANY = 200
BIG = GOOD * MANY


def paste(client, text, **fields):
    return client.post("/import/", {"text": text, **fields}, follow=True)


def upload(client, data, name="club.pdn", field="file", **fields):
    return client.post("/import/", {field: SimpleUploadedFile(name, data), **fields}, follow=True)


def drain(step):
    while step():
        pass


@pytest.fixture
def small_slices(monkeypatch):
    monkeypatch.setattr(reader, "SLICE_SECONDS", 0)


def test_a_small_paste_is_reported_at_once_game_by_game(client):
    page = paste(client, GOOD + BAD + '[Event "Third"]\n1. 32-28 19-23 *').text

    assert "2 games imported. 1 could not be read." in page
    assert "Ada vs Bo" in page
    assert "Club &lt;night&gt;" in page
    assert "Game 2 (Second): At move 2" in page
    assert "International · 1 move · Result unknown" in page
    assert not Upload.objects.exists()
    assert Import.objects.get().player.kind == "guest"


@pytest.mark.parametrize(
    ("tags", "title"),
    [
        ('[Event "Problem 7"][White "White"][Black "Black"]', "Problem 7"),
        ('[Event "Problem 7"][White "RED"][Black "?"]', "Problem 7"),
        ('[Event "Problem 7"]', "Problem 7"),
        ('[Event "?"][White "White"][Black "Black"]', "Imported game"),
        ('[Event "Final"][White "White"][Black "Tinsley"]', "Tinsley vs White"),
    ],
)
def test_a_game_between_mere_colours_goes_by_its_event(client, tags, title):
    listed = paste(client, f"{tags} 1. 11-15 23-19 *").text
    replay = client.get(Game.objects.get().get_absolute_url()).text

    assert f"<strong>{title}</strong>" in listed
    assert listed.count(title) == 1
    assert f"<h1>{title}</h1>" in replay


def test_an_imported_game_replays_and_exports_and_is_never_settled(client):
    paste(client, GOOD)
    game = Game.objects.get()

    page = client.get(game.get_absolute_url()).text
    [again] = read_games(client.get(f"/g/{game.public_id}.pdn").content)

    assert (game.imported, game.is_over, game.rated, game.settle_due_at) == (
        True,
        True,
        False,
        None,
    )
    assert board_in(page)["ply"] == "4"
    assert "Ada wins" in page
    assert (again.moves, again.tags["Black"]) == (tuple(game.path_list), "Ada")


@pytest.mark.parametrize(
    "text", ['[FEN "B:W1,32:B2-20,29"] *', '[FEN "B:W50:B"] *', '[Event "a\x00b"] 1. 11-15 *']
)
def test_odd_games_have_a_page_and_a_picture(client, text):
    paste(client, text)
    address = f"/g/{Game.objects.get().public_id}"

    assert {client.get(address + end).status_code for end in ("/", ".png", ".pdn")} == {200}


def test_a_chosen_rule_set_is_used_and_an_upload_may_be_utf_16(client):
    upload(client, "1. 32-28 19-23".encode("utf-16"), variant="nigerian")

    assert Game.objects.get().variant == "nigerian"
    assert Import.objects.get().name == "club.pdn"


@pytest.mark.parametrize(
    ("text", "variant", "why"),
    [
        (" ", "", "Paste a game, or choose a file."),
        ("hello <there>", "", "No game was found."),
        ("1. 11-15", "ch\x00ess", "There is no rule set called"),
    ],
)
def test_a_refused_form_says_why_and_keeps_the_paste(client, text, variant, why):
    response = paste(client, text, variant=variant)

    assert response.status_code == 422
    assert why in response.text
    assert f"{text.replace('<', '&lt;').replace('>', '&gt;')}</textarea>" in response.text
    assert not Import.objects.exists()


@pytest.mark.parametrize(
    ("address", "most"), [("/import/", ECHOED_BYTES), ("/analysis/import/", 2**20)]
)
def test_a_long_paste_that_is_refused_is_not_sent_back(client, address, most):
    text = SimpleUploadedFile("text", b'"' * (most + 1))

    response = client.post(address, {"text": text, "variant": "nope"})

    assert response.status_code == 422
    assert "too long to show again" in response.text
    assert len(response.content) < ECHOED_BYTES


def test_a_paste_and_a_file_together_lose_neither_in_silence(client):
    response = upload(client, GOOD.encode(), text="1. 9-13")

    assert "not both at once" in response.text
    assert "1. 9-13</textarea>" in response.text


def test_more_than_ten_megabytes_is_refused_without_being_stored(client):
    response = upload(client, b"x" * (MAX_BYTES + 1))

    assert (response.status_code, Import.objects.count()) == (422, 0)
    assert "larger than 10 MB" in response.text


def test_a_long_paste_is_taken_as_a_file_and_explained_as_a_field(client, settings):
    settings.DATA_UPLOAD_MAX_MEMORY_SIZE = 1000

    assert "upload it as a file" in paste(client, BIG).text
    assert "Pasted text" in upload(client, BIG.encode(), field="text").text


def test_the_form_checks_csrf():
    assert paste(Client(enforce_csrf_checks=True), GOOD).status_code == 403
    assert not Import.objects.exists()


def test_a_big_file_is_not_even_counted_in_the_web_process_and_its_report_is_paged(client):
    assert "Looking through the file" in upload(client, (BIG + BAD).encode()).text
    address = Import.objects.get(total=None).get_absolute_url()

    drain(reader.read_next)

    numbers = re.findall(r'import-number">(\d+)', client.get(f"{address}?page=2").text)
    assert numbers == [str(number) for number in range(51, 101)]
    assert client.get(f"{address}?show=problems").text.count("import-number") == 1
    assert not Upload.objects.exists()


def test_too_many_games_are_refused_by_the_lane(client):
    upload(client, b"1. 11-15 *\n" * 10_001)

    drain(reader.read_next)

    assert "more than 10,000 games" in client.get(Import.objects.get().get_absolute_url()).text
    assert (Game.objects.count(), Upload.objects.count()) == (0, 0)


def test_a_worker_that_starts_afresh_goes_on_from_the_last_game_stored(client, small_slices):
    upload(client, BIG.encode())
    reader.read_next()
    source = Import.objects.get()
    assert f"Read {source.done} of {MANY} games" in client.get(source.get_absolute_url()).text

    reader._open.clear()
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(reader, "SLICE_SECONDS", 1)
        drain(reader.read_next)

    assert sorted(Entry.objects.values_list("number", flat=True)) == list(range(1, MANY + 1))
    assert Game.objects.count() == MANY


def test_a_slice_that_another_worker_has_stored_is_not_stored_twice(client):
    upload(client, BIG.encode())
    mine, theirs = Import.objects.get(), Import.objects.get()
    items = list(read_games(GOOD))

    assert [reader.store(each, items, MANY) for each in (theirs, mine)] == [True, False]
    assert Game.objects.count() == 1


def test_imports_are_rate_limited_by_size_and_keep_the_paste(client, settings, monkeypatch):
    settings.RATE_LIMITS = True
    monkeypatch.setattr(
        views, "KILOBYTES", views.Limit("too-many-large-imports", "", "30 per hour")
    )

    first, second = paste(client, BIG), paste(client, BIG)

    assert (first.status_code, second.status_code) == (200, 429)
    assert second.text.count("15x22") == MANY
    assert "Retry-After" in second


def test_a_visitor_finds_their_own_imports(client):
    paste(client, GOOD)
    address = Import.objects.get().get_absolute_url()

    assert address in client.get("/import/").text
    assert address not in Client().get("/import/").text


def test_imports_that_only_a_session_holds_become_its_players(client):
    old, session = Import.objects.create(), client.session
    session[views.SESSION_KEY] = [old.pk]
    session.save()
    client.cookies[settings.SESSION_COOKIE_NAME] = session.session_key
    assert old.get_absolute_url() in client.get("/import/").text

    paste(client, GOOD)

    assert Import.objects.exclude(player=None).count() == 2


def test_an_upgrade_keeps_for_good_only_what_someone_can_delete(client):
    later = timezone.now() + timedelta(days=9)
    owned = Import.objects.create(player=guest(), expires_at=later)
    in_session, orphan = (Import.objects.create(expires_at=later) for _ in range(2))
    session = client.session
    session[views.SESSION_KEY] = [in_session.pk]
    session.save()

    import_module("games.imports.migrations.0002_kept_for_good").keep_for_good(apps, None)

    expiries = dict(Import.objects.values_list("pk", "expires_at"))
    assert expiries == {owned.pk: None, in_session.pk: None, orphan.pk: later}
    assert Client().get(orphan.get_absolute_url()).status_code == 200


def test_only_its_owner_deletes_an_import():
    owner = client_of(guest())
    paste(owner, GOOD + BAD)
    address = Import.objects.get().get_absolute_url()

    assert client_of(guest("Bob")).post(f"{address}delete/").status_code == 403
    owner.post(f"{address}delete/")
    assert owner.get(address).status_code == 404
    drain(work.delete_next)

    assert [model.objects.count() for model in (Import, Entry, Game)] == [0, 0, 0]


def test_the_quota_refuses_in_words_until_an_import_is_deleted(client, monkeypatch):
    monkeypatch.setattr(models, "QUOTA_GAMES", 3)
    paste(client, GOOD * 2)

    refused = paste(client, GOOD * 2)
    assert (refused.status_code, refused.text.count("15x22")) == (403, 2)
    assert "Delete an import to make room" in refused.text

    client.post(f"{Import.objects.get().get_absolute_url()}delete/")
    assert "2 games imported" in paste(client, GOOD * 2).text


def test_a_large_file_past_the_quota_is_refused_whole_and_takes_no_room(client, monkeypatch):
    monkeypatch.setattr(models, "QUOTA_GAMES", MANY - 1)
    upload(client, BIG.encode())

    drain(reader.read_next)

    assert "Delete an import" in client.get(Import.objects.get().get_absolute_url()).text
    assert (Game.objects.count(), Upload.objects.count()) == (0, 0)
    assert "1 game imported" in paste(client, GOOD).text


def test_a_merge_past_the_quota_keeps_everything_and_refuses_more(monkeypatch):
    monkeypatch.setattr(models, "QUOTA_MEGABYTES", len(GOOD) / 2**20)
    ann, member = guest(), guest("Bob")
    for player in (ann, member):
        paste(client_of(player), GOOD)

    merge(ann.pk, member.pk)

    assert paste(client_of(member), GOOD).status_code == 403
    assert models.kept().filter(player=member).count() == 2


def test_imports_are_kept_and_the_upload_of_one_given_up_is_pruned(client):
    paste(client, GOOD)
    upload(client, BIG.encode())
    Import.objects.update(due_at=None, created_at=Now() - timedelta(days=2000))

    assert not Import.objects.exclude(expires_at=None).exists()
    assert not work.delete_next()
    work.prune_uploads()

    assert [model.objects.count() for model in (Import, Upload, Game)] == [2, 0, 1]


def test_imports_follow_a_merge_are_in_a_players_data_and_go_with_them():
    ann, member = guest(), guest("Ann", kind="member")
    paste(client_of(ann), GOOD)
    upload(client_of(ann), BIG.encode())

    merge(ann.pk, member.pk)
    listed = profiles.export(member)["imports"]
    assert [each["games"] for each in listed] == [[Game.objects.get().public_id], []]

    profiles.delete(member.pk)
    assert not reader.read_next()
    drain(work.delete_next)
    assert [model.objects.count() for model in (Import, Upload, Game)] == [0, 0, 0]
