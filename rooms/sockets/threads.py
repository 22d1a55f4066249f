"""Database work for sockets, on a few threads that each keep a connection.

Channels' `database_sync_to_async` shares one thread, so one slow query would freeze every room.
Each kind of work has threads of its own, so that a crowd arriving does not queue ahead of a move.
"""

import asyncio
import logging
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import ParamSpec, TypeVar

from django.db import connection

from games import database, uptime
from games.players.refusals import Unavailable
from rooms.sockets.metrics import QUEUE_WAIT_SECONDS

logger = logging.getLogger(__name__)

Arguments = ParamSpec("Arguments")
Answer = TypeVar("Answer")


class Threads:
    def __init__(self, name: str, count: int) -> None:
        self.count = count
        self._executor = ThreadPoolExecutor(count, name)

    def run(
        self, work: Callable[Arguments, Answer], *args: Arguments.args, **kwargs: Arguments.kwargs
    ) -> "asyncio.Future[Answer]":
        """`work` must be safe to repeat: it is tried again once if its connection had died."""
        queued = time.perf_counter()

        def attempt() -> Answer:
            QUEUE_WAIT_SECONDS.observe(time.perf_counter() - queued)
            for _ in range(2):
                try:
                    return work(*args, **kwargs)
                except database.FAULTS as error:
                    logger.debug("The database did not answer: %s", error)
                    uptime.report(error)
                    database.release()
                    # Work that has already waited this long would only hold up the work behind it.
                    if time.perf_counter() - queued > 1:
                        break
                finally:
                    if not _keep_connections():
                        database.release()
            raise Unavailable

        return asyncio.get_running_loop().run_in_executor(self._executor, attempt)


def _keep_connections() -> bool:
    """A small pool would be left with none for pages."""
    return bool(connection.settings_dict["OPTIONS"]["pool"]["max_size"] >= 12)


for_moves = Threads("moves", 4)
for_arrivals = Threads("arrivals", 2)
for_rooms = Threads("rooms", 2)
