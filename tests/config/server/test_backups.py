import errno
import io
import shutil
import stat
import tarfile
from datetime import UTC, datetime, timedelta
from types import SimpleNamespace

import pytest
from django.utils import timezone

from config.datadir import DataDir
from config.server import autobackup, backups, retention
from config.server.launcher import LaunchError
from config.server.launcher.servers import claim, private_database
from config.server.retention import Backup
from games.people.alerts import keys


def query(data, statement):
    with private_database(data) as postgres, postgres.connect("crownhead") as database:
        cursor = database.execute(statement)
        return cursor.fetchall() if cursor.description else None


@pytest.fixture(scope="module")
def saved(tmp_path_factory):
    """A stopped site, and a backup made before its one row and its key were changed."""
    folder = tmp_path_factory.mktemp("backups")
    data = DataDir.at(folder / "data")
    query(data, "CREATE TABLE notes AS SELECT 'Zoë, 李雷' AS text")
    data.write_key("secret-key", "the key then")
    data.write_key("push-key", "the push key then")
    backups.back_up(data, folder / "backup.tar")
    return data, folder / "backup.tar"


@pytest.fixture
def changed(saved):
    query(saved[0], "UPDATE notes SET text = 'later'")
    saved[0].write_key("secret-key", "the key now")
    saved[0].write_key("push-key", "the push key now")
    return saved


def test_a_round_trip_brings_back_the_rows_and_the_key(changed):
    data, backup = changed

    backups.restore(data, backup, replace=True)

    assert query(data, "TABLE notes") == [("Zoë, 李雷",)]
    assert data.read_key("secret-key") == "the key then"
    assert data.read_key("push-key") == "the push key then"


def test_a_push_key_is_made_for_a_folder_without_one_and_then_kept(tmp_path):
    data = DataDir.at(tmp_path)
    data.ensure_keys()
    made = data.read_key("push-key")
    data.ensure_keys()

    assert data.read_key("push-key") == made
    assert len(keys.public_key(made)) == 87


def test_a_backup_is_private_and_never_overwritten(saved):
    data, backup = saved

    assert stat.S_IMODE(backup.stat().st_mode) == 0o600
    with pytest.raises(LaunchError, match="already exists"):
        backups.back_up(data, backup)


def test_a_site_is_replaced_only_when_asked_and_stopped(saved):
    data, backup = saved

    with pytest.raises(LaunchError, match="--replace"):
        backups.restore(data, backup, replace=False)
    with claim(data), pytest.raises(LaunchError, match="already running"):
        backups.restore(data, backup, replace=True)


def test_a_damaged_dump_changes_nothing(changed, tmp_path):
    data, backup = changed
    with tarfile.open(backup) as whole, tarfile.open(tmp_path / "bad.tar", "w") as damaged:
        entry = whole.getmember(backups.DUMP)
        content = whole.extractfile(entry).read()[:-20]
        entry.size = len(content)
        damaged.addfile(entry, io.BytesIO(content))
        damaged.add(data.cluster / "PG_VERSION", backups.VERSION)

    with pytest.raises(LaunchError, match="pg_restore"):
        backups.restore(data, tmp_path / "bad.tar", replace=True)

    assert query(data, "TABLE notes") == [("later",)]
    assert data.read_key("secret-key") == "the key now"


@pytest.mark.parametrize("length", [0, 100, 1700])
def test_a_cut_off_file_is_refused(saved, tmp_path, length):
    data, backup = saved
    (tmp_path / "part.tar").write_bytes(backup.read_bytes()[:length])

    with pytest.raises(LaunchError, match="not a whole backup"):
        backups.restore(data, tmp_path / "part.tar", replace=True)


def test_a_file_cut_off_just_before_its_keys_is_refused(saved, tmp_path):
    data, backup = saved
    with tarfile.open(backup) as whole:
        length = whole.getmember("secret-key").offset
    (tmp_path / "part.tar").write_bytes(backup.read_bytes()[:length])

    with pytest.raises(LaunchError, match="not a whole backup"):
        backups.restore(data, tmp_path / "part.tar", replace=True)


def test_a_full_temporary_folder_is_not_blamed_on_the_backup(saved, monkeypatch):
    def fill(*files):
        raise OSError(errno.ENOSPC, "No space left on device")

    monkeypatch.setattr(shutil, "copyfileobj", fill)
    with pytest.raises(LaunchError, match=r"no room in .* Set TMPDIR"):
        backups.restore(*saved, replace=True)


DAY = timedelta(days=1)
SUNDAY = datetime(2026, 3, 1, 3, tzinfo=UTC)


def kept_after(days):
    """The days of those that are left, after a backup on each of `days`."""
    kept = []
    for number, day in enumerate(days):
        newest_first = [Backup(number, SUNDAY + day * DAY), *kept]
        kept = sorted(retention.worth_keeping(newest_first), reverse=True)
    return [(each.made - SUNDAY).days for each in kept]


@pytest.mark.parametrize(
    ("days", "kept"),
    [
        (range(71), [70, 69, 68, 67, 66, 65, 64, 63, 56, 49, 42]),
        ([*range(71), 130], [130, 70, 69, 68, 67, 66, 65, 63, 56, 49]),
        ([*range(71), -20_000], [-20_000, 70, 69, 68, 67, 66, 65, 63, 56, 49]),
        ([9000, *range(71)], [70, 69, 68, 67, 66, 65, 64, 63, 56, 49, 42]),
        (range(0, 71, 7), [70, 63, 56, 49, 42]),
    ],
    ids=["daily", "off for two months", "clock far back", "clock once far ahead", "on once a week"],
)
def test_a_week_of_days_and_a_month_of_weeks_are_kept(days, kept):
    assert kept_after(days) == kept


def test_an_upgrade_that_keeps_failing_does_not_push_out_the_backups_from_before_it():
    made = [
        Backup(n, SUNDAY + timedelta(minutes=n), before_upgrade=n > 1) for n in range(50, 0, -1)
    ]

    assert {each.number for each in retention.worth_keeping(made)} == {1, 2, 50}


class TestBackupsMadeByServe:
    @pytest.fixture(scope="class")
    @classmethod
    def postgres(cls, saved):
        """It is running, and its database has a player and lacks most migrations."""
        with private_database(saved[0]) as postgres:
            with postgres.connect("crownhead") as database:
                database.execute("""
                    CREATE TABLE players_user ();
                    CREATE TABLE players_player AS SELECT 'Ann' AS name;
                    CREATE TABLE django_migrations AS SELECT 'games' app, '0001_initial' AS name
                """)
            yield postgres

    @pytest.fixture
    def folder(self, postgres):
        folder = autobackup.folder_of(postgres.data)
        yield folder
        shutil.rmtree(folder, ignore_errors=True)

    @pytest.fixture
    def earlier(self, saved, folder):
        """Leaves a backup for each of some ages in days, and gives their paths."""

        def leave(*ages):
            folder.mkdir()
            made = [Backup(n, timezone.now() - age * DAY) for n, age in enumerate(ages, 1)]
            return [shutil.copy(saved[1], folder / each.name) for each in made]

        return leave

    @pytest.fixture
    def short_by(self, postgres, monkeypatch):
        def shrink_disk(missing):
            [(size,)] = query(postgres.data, "SELECT pg_database_size('crownhead')")
            usage = SimpleNamespace(free=size + autobackup.LEAVE_FREE - missing)
            monkeypatch.setattr(shutil, "disk_usage", lambda path: usage)

        return shrink_disk

    def test_one_is_made_a_day_and_is_private(self, postgres, folder):
        autobackup.make_if_due(postgres)
        autobackup.make_if_due(postgres)

        [made] = folder.iterdir()
        assert backups.is_whole(made)
        assert [stat.S_IMODE(each.stat().st_mode) for each in (folder, made)] == [0o700, 0o600]

    def test_a_site_that_nobody_has_used_has_none(self, postgres, folder):
        query(postgres.data, "DELETE FROM players_player")
        autobackup.make_if_due(postgres)
        query(postgres.data, "INSERT INTO players_player VALUES ('Ann')")

        assert not folder.exists()

    def test_nor_has_an_outside_database(self, postgres, folder, monkeypatch):
        monkeypatch.setenv("DATABASE_URL", postgres.data.database_url)
        autobackup.before_migrating(postgres.data)

        assert not folder.exists()
        assert "No backups are made" in autobackup.summary(postgres.data)

    def test_one_from_the_future_does_not_put_off_the_next(self, postgres, earlier):
        earlier(-400)
        autobackup.make_if_due(postgres)

        assert autobackup.last_good(postgres.data).number == 2

    def test_only_its_own_old_files_go_and_a_cut_off_one_counts_for_nothing(
        self, postgres, folder, earlier
    ):
        oldest, *weekly, cut = earlier(35, 28, 21, 14, 7, 0)
        cut.write_bytes(cut.read_bytes()[:1700])
        names = ("crownhead-20200101-000000.tar", f"{oldest.name}.keep", "auto-mine.tar")
        theirs = [shutil.copy(oldest, folder / name) for name in names]
        (folder / ".unfinished").mkdir()
        (folder / ".unfinished" / backups.DUMP).write_text("Half a dump")

        autobackup.make_if_due(postgres)

        new = folder / autobackup.last_good(postgres.data).name
        assert set(folder.iterdir()) == {*weekly, cut, *theirs, new}
        with tarfile.open(new) as archive:
            assert archive.getnames() == [backups.DUMP, backups.VERSION, *backups.KEYS]

    def test_the_oldest_makes_room_on_a_full_disk(self, postgres, earlier, short_by, caplog):
        old = earlier(4, 3, 2)
        short_by(1)

        autobackup.make_if_due(postgres)

        assert [each.exists() for each in old] == [False, True, True]
        assert autobackup.last_good(postgres.data).number == 4
        assert f"{old[0]} was deleted early" in caplog.text

    def test_the_last_good_one_never_does_and_then_nothing_is_migrated(
        self, postgres, folder, earlier, short_by
    ):
        old = earlier(3, 2)
        short_by(old[0].stat().st_size + 1)

        with pytest.raises(LaunchError, match=r"not upgraded.* MB free, and a backup needs \d+ MB"):
            autobackup.before_migrating(postgres.data)

        assert sorted(folder.iterdir()) == old

    def test_a_failed_dump_is_told_and_tried_again_and_costs_no_backup(
        self, postgres, folder, earlier, monkeypatch, caplog
    ):
        old, pauses = earlier(70, 63, 56, 49, 42, 35), []
        monkeypatch.setattr(backups, "DATABASE_NAME", "missing")
        stop = SimpleNamespace(wait=lambda pause: pauses.append(pause) or pause, is_set=bool)

        autobackup.keep_up(postgres, stop)

        assert "The daily backup failed. Could not run pg_dump" in caplog.text
        assert '"missing" does not exist' in caplog.text
        assert pauses == [0, 3600]
        assert sorted(folder.iterdir()) == old
