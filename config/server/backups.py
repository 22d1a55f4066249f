"""A data folder's backup: a tar file of a Postgres dump, its version, and the keys.

The secret key signs the sessions, and a session is a guest's whole identity. Browsers take alerts
only from whoever has the push key.
"""

import errno
import os
import shutil
import tarfile
import tempfile
from pathlib import Path

from psycopg import sql

from config.datadir import DATABASE_NAME, DATABASE_USER, PUSH_KEY_FILE, SECRET_KEY_FILE, DataDir
from config.server.launcher import LaunchError
from config.server.launcher.postgres import Postgres, environment_for_postgres
from config.server.launcher.process import run
from config.server.launcher.servers import claim, private_database, running

DUMP = "database.dump"
KEYS = (SECRET_KEY_FILE, PUSH_KEY_FILE)
VERSION = "postgres-version"
STAGING_DATABASE = f"{DATABASE_NAME}_restoring"


def back_up(data: DataDir, target: Path) -> None:
    """Write a consistent snapshot to `target`, whether or not the site is running."""
    if not data.cluster.exists():
        raise LaunchError(f"There is no database in {data.path} to back up.")
    if target.exists():
        raise LaunchError(f"{target} already exists; choose another name.")
    if not target.parent.is_dir():
        raise LaunchError(f"There is no folder {target.parent}.")
    with (
        tempfile.TemporaryDirectory(dir=target.parent, prefix=".crownhead-") as scratch,
        private_database(data) as postgres,
    ):
        write(postgres, target, Path(scratch))


def write(postgres: Postgres, target: Path, scratch: Path) -> None:
    """`target` appears only once it is whole. `scratch` is a private folder on the same disk."""
    data, dump, draft = postgres.data, scratch / DUMP, scratch / "backup.tar"
    _run_client(postgres, "pg_dump", DATABASE_NAME, "--format=custom", f"--file={dump}")
    with draft.open("xb") as file:
        draft.chmod(0o600)
        with tarfile.open(fileobj=file, mode="w") as archive:
            archive.add(dump, DUMP)
            archive.add(data.cluster / "PG_VERSION", VERSION)
            for name in filter(data.read_key, KEYS):
                archive.add(data.path / name, name)
        file.flush()
        os.fsync(file.fileno())
    draft.rename(target)


def is_whole(path: Path) -> bool:
    """It reads only the headers, so it takes no longer for a large site."""
    try:
        with tarfile.open(path) as archive:
            return _is_whole(archive)
    except (tarfile.TarError, EOFError, OSError):
        return False


def _is_whole(archive: tarfile.TarFile) -> bool:
    """`tarfile` takes an archive that is cut between two files for whole, so find its end."""
    names = {entry.name for entry in archive if entry.isfile()}
    assert archive.fileobj
    archive.fileobj.seek(archive.offset)
    closed = archive.fileobj.read(tarfile.BLOCKSIZE) == bytes(tarfile.BLOCKSIZE)
    return closed and {DUMP, VERSION} <= names


def restore(data: DataDir, source: Path, *, replace: bool) -> None:
    """Put the backup in place of the folder's database. If that fails, nothing has changed."""
    with tempfile.TemporaryDirectory(prefix="crownhead-") as scratch:
        dump = Path(scratch, DUMP)
        major, keys = _unpack(source, dump)
        postgres = Postgres(data, oldest=major)  # An older Postgres cannot read the dump.
        with claim(data), running(postgres):
            if not replace and _has_tables(postgres):
                raise LaunchError(
                    f"{data.path} already holds a site. Add --replace to overwrite its data."
                )
            _load(postgres, dump)
            for name, key in keys.items():
                if key:
                    data.write_key(name, key)


def _unpack(source: Path, dump: Path) -> tuple[int, dict[str, str]]:
    """Copy the backup's dump to `dump`, and give its Postgres version and the keys it has."""
    try:
        with tarfile.open(source) as archive, dump.open("wb") as copy:
            files = {entry.name: archive.extractfile(entry) for entry in archive if entry.isfile()}
            if _is_whole(archive) and (packed := files[DUMP]) and (version := files[VERSION]):
                shutil.copyfileobj(packed, copy)
                keys = {name: key.read().decode() for name in KEYS if (key := files.get(name))}
                return int(version.read()), {name: key.strip() for name, key in keys.items()}
    except (tarfile.TarError, EOFError, ValueError):
        pass
    except OSError as error:
        if error.errno in (errno.ENOSPC, errno.EDQUOT):
            raise LaunchError(
                f"There is no room in {tempfile.gettempdir()} to unpack {source}. "
                "Set TMPDIR to a folder with more."
            ) from None
        raise LaunchError(f"Cannot read {source}: {error.strerror or error}.") from None
    raise LaunchError(f"{source} is not a whole backup made by `crownhead backup`.")


def _has_tables(postgres: Postgres) -> bool:
    with postgres.connect(DATABASE_NAME) as connection:
        query = "SELECT 1 FROM pg_tables WHERE schemaname = 'public'"
        return connection.execute(query).fetchone() is not None


def _load(postgres: Postgres, dump: Path) -> None:
    with postgres.connect() as connection:

        def execute(statement: str) -> None:
            names = {"live": DATABASE_NAME, "staging": STAGING_DATABASE, "old": "crownhead_old"}
            quoted = {role: sql.Identifier(name) for role, name in names.items()}
            connection.execute(sql.SQL(statement).format(**quoted))

        def drop_leftovers() -> None:
            execute("DROP DATABASE IF EXISTS {staging} WITH (FORCE)")
            execute("DROP DATABASE IF EXISTS {old} WITH (FORCE)")

        drop_leftovers()
        execute("CREATE DATABASE {staging}")
        try:
            options = ("--single-transaction", "--no-owner", str(dump))
            _run_client(postgres, "pg_restore", STAGING_DATABASE, *options)
            with connection.transaction():
                execute("ALTER DATABASE {live} RENAME TO {old}")
                execute("ALTER DATABASE {staging} RENAME TO {live}")
        finally:
            drop_leftovers()


def _run_client(postgres: Postgres, program: str, database: str, *options: str) -> None:
    where = (f"--host={postgres.data.sockets}", "--port=5432", f"--username={DATABASE_USER}")
    command: list[str | Path] = [postgres.programs / program, *where, f"--dbname={database}"]
    run(f"run {program}", [*command, *options], env=environment_for_postgres())
