"""What has to be in place before a command runs, so that a lack is told in one line."""

from collections.abc import Iterator
from contextlib import contextmanager

import psycopg
from django.conf import settings
from django.core.management import call_command
from django.db import connection, connections

from config.datadir import DataDir
from config.server.launcher import LaunchError
from config.server.launcher.servers import private_database
from config.settings import environment


def uses_private_database() -> bool:
    return not environment.text("DATABASE_URL")


def require_host_name() -> None:
    if not settings.HOST_NAMES:
        raise LaunchError(
            "The site has no host name. Set CROWNHEAD_PUBLIC_URL to its address, "
            "or list its names in CROWNHEAD_ALLOWED_HOSTS."
        )


def require_deployment() -> None:
    """Check the settings of `web` or `worker`. Beside `serve`, they use those of its folder."""
    if not settings.HAS_SECRET_KEY:
        raise LaunchError(
            "The site has no secret key. Set CROWNHEAD_SECRET_KEY to 50 or more random "
            "characters, or use `crownhead serve`, which makes one."
        )
    if not settings.IS_LOCAL_SITE:
        require_host_name()
    # A configured database may be down for a moment, and the process outlasts that.
    if uses_private_database() and not DataDir(settings.DATA_DIR).sockets.exists():
        raise LaunchError(
            f"No database is running in {settings.DATA_DIR}. "
            "Start `crownhead serve` first, or set DATABASE_URL."
        )


def connect_directly() -> psycopg.Connection:
    """A connection from outside the pool, which would hide the cause of a failure."""
    return psycopg.connect(**connection.get_connection_params())


@contextmanager
def database_available(*, migrate_if_new: bool) -> Iterator[None]:
    if not uses_private_database():
        connect_directly().close()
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
