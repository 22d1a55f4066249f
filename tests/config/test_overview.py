"""The admin's first page."""

import re
import tarfile
from datetime import timedelta

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from config import activity
from config.models import Day, WorkerLane
from config.server import backups
from config.server.retention import Backup
from games.models import Game
from games.players.models import Player, User
from tests.cast import guest, new_game, new_room
from tests.rooms.moderation.support import logged_in, new_moderator

DAY = timedelta(days=1)


@pytest.fixture
def boss(db, settings, tmp_path):
    settings.DATA_DIR = tmp_path / "data"
    return logged_in(User.objects.create(username="boss", is_staff=True, is_superuser=True))


def text_of(client, path="/admin/"):
    response = client.get(path)
    assert response.status_code == 200
    return " ".join(re.sub("<[^>]+>", " ", response.text).split())


def change(game, **fields):
    Game.objects.filter(pk=game.pk).update(**fields)


def test_each_day_counts_its_games_and_each_person_in_them_once(boss):
    ann, bob, bot = guest("Ann"), guest("Bob"), guest("Bot", kind=Player.Kind.BOT)
    yesterday = timezone.now() - DAY
    Day.objects.create(date=yesterday.date())  # Counted before its game began.
    change(new_game(ann, bob), started_at=yesterday)
    for opponent in (bob, guest("Program", kind=Player.Kind.PROGRAM), bot):
        new_game(ann, opponent)
    new_room(guest("Still waiting"))
    change(new_game(ann, bob), imported=True)

    activity.count_days()
    activity.count_days()

    assert [(day.people, day.games) for day in activity.recent_days()[-3:]] == [
        (0, 0),
        (2, 1),
        (2, 3),
    ]
    assert "Games begun Today: 3. Most in a day: 3." in text_of(boss)


def test_the_page_reads_totals_and_no_table_that_grows(boss):
    with CaptureQueriesContext(connection) as queries:
        text_of(boss)

    with connection.cursor() as cursor:
        cursor.execute("SET LOCAL enable_seqscan = off")
        [delays] = [each["sql"] for each in queries if "games_game" in each["sql"]]
        cursor.execute(f"EXPLAIN {delays}")
        read_whole = set(re.findall(r"Seq Scan on (\w+)", str(cursor.fetchall())))
    assert read_whole <= {"games_stall"}  # It has a row only while a game is held up.
    assert not [each for each in queries if "games_seat" in each["sql"]]


def test_a_late_lane_and_a_stopped_clock_are_marked(boss):
    change(new_game(guest(), guest()), bot_due_at=timezone.now() - timedelta(seconds=100))
    WorkerLane.objects.create(name="clock", worked_at=timezone.now() + DAY)
    assert "Not running" not in text_of(boss)

    WorkerLane.objects.update(worked_at=timezone.now() - DAY)

    assert re.search(
        r"Clock 0.0 s Not running Bots 1\d\d\.\d s Late Reviews 0.0 s A", text_of(boss)
    )


def test_the_last_whole_backup_is_dated(boss, settings, monkeypatch):
    assert re.search(r"Last backup None yet .* Disk [\d.]+ \wB free of", text_of(boss))

    (folder := settings.DATA_DIR / "backups").mkdir(parents=True)
    with tarfile.open(folder / Backup(1, timezone.now() - 3 * DAY).name, "w") as archive:
        for name in (backups.DUMP, backups.VERSION):
            archive.addfile(tarfile.TarInfo(name))
    (folder / Backup(2, timezone.now()).name).touch()
    assert "Last backup 3 days ago Overdue" in text_of(boss)

    monkeypatch.setenv("DATABASE_URL", "postgresql:///elsewhere")
    assert "Last backup None is made here" in text_of(boss)


def test_staff_see_only_what_they_may(boss):
    def panels(client, path="/admin/"):
        page = text_of(client, path)
        return [words in page for words in ("reports are waiting", "Games begun", "Last backup")]

    assert panels(boss) == [True, True, True]
    assert panels(boss, "/admin/games/")[1:] == [False, False]
    assert panels(logged_in(new_moderator())) == [True, True, False]
    assert panels(logged_in(User.objects.create(username="sam", is_staff=True))) == [False] * 3
