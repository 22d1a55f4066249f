"""A data folder's own Postgres and Redis, which one command at a time may run."""

import os
import shutil
from argparse import ArgumentParser, ArgumentTypeError
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager

import psycopg
from django.conf import settings
from django.core.management import call_command
from django.db import connection, connections

from config.datadir import DataDir, is_root
from config.server.launcher import LaunchError
from config.server.launcher.postgres import Postgres
from config.server.launcher.process import Process, try_lock, wait_for
from config.settings import environment


class FolderInUse(LaunchError):
    pass


@contextmanager
def claim(data: DataDir) -> Iterator[None]:
    """Make the data folder if it is new, and keep other commands from starting servers in it."""
    try:
        data.path.mkdir(mode=0o711 if is_root() else 0o700, parents=True, exist_ok=True)
        data.logs.mkdir(mode=0o700, exist_ok=True)
        lock = (data.path / "lock").open("a+")
    except OSError as error:
        raise LaunchError(f"Cannot keep data in {data.path}: {error.strerror}.") from None
    with lock:
        if not try_lock(lock):
            lock.seek(0)
            raise FolderInUse(
                f"Crownhead is already running on {data.path} (process {lock.read().strip()})."
            )
        lock.truncate(0)
        print(os.getpid(), file=lock, flush=True)
        try:
            yield
        finally:
            shutil.rmtree(data.sockets, ignore_errors=True)


@contextmanager
def running(server: Process) -> Iterator[None]:
    try:
        server.start()
        yield
    finally:
        server.stop()


@contextmanager
def private_database(data: DataDir) -> Iterator[Postgres]:
    """The folder's Postgres: that of a running `serve`, or else one started for the occasion."""
    postgres = Postgres(data)
    with ExitStack() as stack:

        def reached() -> bool:
            try:
                stack.enter_context(claim(data))
            except FolderInUse:
                return postgres.answers()
            stack.enter_context(running(postgres))
            return True

        if not wait_for(reached, 30):
            raise LaunchError(f"The database in {data.path} is in use but does not answer.")
        yield postgres


def add_data_dir_argument(parser: ArgumentParser) -> None:
    def folder(text: str) -> DataDir:
        if not text:
            raise ArgumentTypeError("the folder's name is empty")
        return DataDir.at(text)

    parser.add_argument(
        "--data-dir",
        dest="data",
        metavar="DIR",
        type=folder,
        default=DataDir.from_environment(),
        help="where the database is kept (default: CROWNHEAD_DATA_DIR, or a folder for this user)",
    )


def uses_private_database() -> bool:
    return not environment.text("DATABASE_URL")


@contextmanager
def database_available(*, migrate_if_new: bool) -> Iterator[None]:
    if not uses_private_database():
        # From outside the pool, which would hide the cause of a failure.
        psycopg.connect(**connection.get_connection_params()).close()
        yield
        return
    data = DataDir(settings.DATA_DIR)
    is_new = not data.cluster.exists()
    with private_database(data):
        try:
            if is_new and migrate_if_new:
                call_command("migrate", verbosity=0)
            yield
        finally:
            connections.close_all()
            connection.close_pool()  # type: ignore[attr-defined]


def require_private_database() -> None:
    if not uses_private_database():
        raise LaunchError(
            "This command is for the database that `crownhead serve` keeps. "
            "With DATABASE_URL set, use pg_dump and pg_restore."
        )
