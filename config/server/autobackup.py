"""The backups that `serve` makes by itself: one a day, and one before it migrates."""

import logging
import os
import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import timedelta
from pathlib import Path
from threading import Event, Thread

import psycopg
from django.db.migrations.loader import MigrationLoader
from django.utils import timezone

from config.datadir import DATABASE_NAME, DataDir
from config.server import backups, retention
from config.server.launcher import LaunchError
from config.server.launcher.postgres import Postgres
from config.server.launcher.servers import uses_private_database
from config.server.retention import Backup

logger = logging.getLogger(__name__)

EVERY = timedelta(days=1)
CHECK_SECONDS = 60
RETRY_SECONDS = 3600
MEGABYTE = 2**20
LEAVE_FREE = 500 * MEGABYTE
FAILURES = (LaunchError, OSError, psycopg.Error)


def folder_of(data: DataDir) -> Path:
    return data.path / retention.FOLDER


def summary(data: DataDir) -> str:
    if uses_private_database():
        return f"A backup is saved each day in {folder_of(data)}."
    return "No backups are made, since DATABASE_URL is set. Back that database up with pg_dump."


def last_good(data: DataDir) -> Backup | None:
    return next(iter(_good_in(folder_of(data))), None)


def before_migrating(data: DataDir) -> None:
    """A migration cannot be undone, so without this backup the site does not start."""
    if not (uses_private_database() and _awaits_migration(postgres := Postgres(data))):
        return
    try:
        _make(postgres, before_upgrade=True)
    except FAILURES as error:
        raise LaunchError(
            f"The database was not upgraded, since it could not be backed up first. {_cause(error)}"
            " Put that right and start again; or, with CROWNHEAD_DATA_DIR set to"
            f" {data.path}, run `crownhead backup FILE` to another disk and `crownhead migrate`."
        ) from None


@contextmanager
def daily(data: DataDir) -> Iterator[None]:
    """In a thread, so that a long dump keeps nothing from being restarted."""
    stop = Event()
    if uses_private_database():
        Thread(target=keep_up, args=(Postgres(data), stop), name="backups", daemon=True).start()
    try:
        yield
    finally:
        stop.set()


def keep_up(postgres: Postgres, stop: Event) -> None:
    pause = 0
    while not stop.wait(pause):
        pause = CHECK_SECONDS
        try:
            make_if_due(postgres)
        except FAILURES as error:
            pause = RETRY_SECONDS
            if not stop.is_set():
                logger.error(
                    "The daily backup failed. %s The next try is in an hour.", _cause(error)
                )


def make_if_due(postgres: Postgres) -> None:
    last = last_good(postgres.data)
    # One from the far future was made, or is being judged, by a clock that is wrong.
    if not (last and abs(timezone.now() - last.made) < EVERY) and _has_people(postgres):
        _make(postgres)


def _cause(error: Exception) -> str:
    if isinstance(error, OSError):
        return f"Cannot write {error.filename or 'the file'}: {error.strerror}."
    return f"{' '.join(str(error).split()).removesuffix('.')}."


def _awaits_migration(postgres: Postgres) -> bool:
    with postgres.connect(DATABASE_NAME) as connection:
        try:
            applied = set(connection.execute("SELECT app, name FROM django_migrations"))
        except psycopg.errors.UndefinedTable:
            return False
    return bool(applied and set(MigrationLoader(None).graph.nodes) - applied)


def _has_people(postgres: Postgres) -> bool:
    """A backup of a site that nobody has used would only put off the first that matters."""
    with postgres.connect(DATABASE_NAME) as connection:
        query = "SELECT WHERE EXISTS (TABLE players_player) OR EXISTS (TABLE players_user)"
        return connection.execute(query).rowcount > 0


def _make(postgres: Postgres, *, before_upgrade: bool = False) -> None:
    folder = folder_of(postgres.data)
    folder.mkdir(mode=0o700, exist_ok=True)
    scratch = folder / ".unfinished"
    shutil.rmtree(scratch, ignore_errors=True)  # Left by one that was cut off.
    found = retention.found_in(folder)
    new = Backup(found[0].number + 1 if found else 1, timezone.now(), before_upgrade)
    _make_room(postgres, folder)
    scratch.mkdir(mode=0o700)
    try:
        backups.write(postgres, folder / new.name, scratch)
    finally:
        shutil.rmtree(scratch, ignore_errors=True)
    _sync(folder)
    _prune(folder)


def _sync(folder: Path) -> None:
    """So that a power cut cannot keep the deletions that follow and lose the new name."""
    handle = os.open(folder, os.O_RDONLY)
    try:
        os.fsync(handle)
    finally:
        os.close(handle)


def _good_in(folder: Path) -> list[Backup]:
    return [each for each in retention.found_in(folder) if backups.is_whole(folder / each.name)]


def _make_room(postgres: Postgres, folder: Path) -> None:
    """Delete the oldest backups if that makes room for another, but never the last good one."""
    with postgres.connect(DATABASE_NAME) as connection:
        # A dump is compressed and has no indexes, so this covers it and its copy in the archive.
        [(size,)] = connection.execute("SELECT pg_database_size(current_database())")
    needed, free = size + LEAVE_FREE, shutil.disk_usage(folder).free
    spare = [folder / each.name for each in _good_in(folder)[1:]]
    if free + sum(path.lstat().st_size for path in spare) < needed:
        raise LaunchError(
            f"The disk of {folder} has {free // MEGABYTE} MB free, "
            f"and a backup needs {needed // MEGABYTE + 1} MB."
        )
    while free < needed:
        oldest = spare.pop()
        free += oldest.lstat().st_size
        oldest.unlink()
        logger.warning("The disk is nearly full, so the backup %s was deleted early.", oldest)


def _prune(folder: Path) -> None:
    """A damaged one takes no good one's place, and is left until it is older than them all."""
    good = _good_in(folder)
    kept = retention.worth_keeping(good)
    for backup in retention.found_in(folder):
        if kept and backup not in kept and (backup in good or backup < min(kept)):
            (folder / backup.name).unlink()
