import io
import stat
import tarfile

import pytest

from config.datadir import DataDir
from config.server import backups
from config.server.launcher import LaunchError
from config.server.launcher.servers import claim, private_database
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
