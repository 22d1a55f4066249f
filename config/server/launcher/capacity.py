"""How many web processes and bots' workers `serve` runs."""

import os
import sys

import psycopg

from config.server.launcher import LaunchError

MOST_BY_DEFAULT = 4
"""Each takes 100 to 200 MB, which a household's site should not spend sixteen times over."""
WORKER_CONNECTIONS = 2
SPARE_CONNECTIONS = 10
"""For the other workers, and for commands that are run beside the site."""


def one_for_each_core() -> int:
    cores = len(os.sched_getaffinity(0)) if sys.platform == "linux" else os.cpu_count() or 1
    return min(cores, MOST_BY_DEFAULT)


def connection_limit(database_url: str) -> int:
    with psycopg.connect(database_url, connect_timeout=10) as connection:
        [(limit,)] = connection.execute(
            "SELECT current_setting('max_connections')::int"
            " - current_setting('superuser_reserved_connections')::int"
        )
    return limit


def web_processes(wanted: int | None, *, bots: int, pool: int, limit: int) -> int:
    """As many as were asked for, or else as the cores and the database's connections allow."""
    most = max(1, (limit - SPARE_CONNECTIONS - bots * WORKER_CONNECTIONS) // pool)
    if wanted and wanted > most:
        raise LaunchError(
            f"Postgres allows {limit} connections, which is enough for {most} web processes, "
            f"not {wanted}. Ask for fewer, or lower CROWNHEAD_DATABASE_POOL from {pool}."
        )
    return wanted or min(one_for_each_core(), most)
