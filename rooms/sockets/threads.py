"""Database work for sockets, on a few threads that each keep a connection.

Channels' `database_sync_to_async` shares one thread, so one slow query would freeze every room.
Each kind of work has threads of its own, so that a crowd arriving does not queue ahead of a move.
"""

import asyncio
import logging
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import nullcontext
from typing import ParamSpec, TypeVar

from django.db import connection

from games.lib import database
from games.lib.refusals import Unavailable
from games.play import outages
from rooms.sockets.metrics import QUEUE_WAIT_SECONDS
from rooms.sockets.precedence import precedence

logger = logging.getLogger(__name__)

Arguments = ParamSpec("Arguments")
Answer = TypeVar("Answer")


class Threads:
    def __init__(self, name: str, count: int, *, goes_first: bool = False) -> None:
        self.count, self.goes_first = count, goes_first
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
                    with nullcontext() if self.goes_first else precedence.giving_way():
                        return work(*args, **kwargs)
                except database.FAULTS as error:
                    logger.debug("The database did not answer: %s", error)
                    outages.report(error)
                    database.release()
                    # Work that has already waited this long would only hold up the work behind it.
                    if time.perf_counter() - queued > 1:
                        break
                finally:
                    if not _keep_connections():
                        database.release()
            raise Unavailable

        answer = asyncio.get_running_loop().run_in_executor(self._executor, attempt)
        if self.goes_first:
            precedence.give_to(answer)
        return answer


def _keep_connections() -> bool:
    """A small pool would be left with none for pages."""
    return bool(connection.settings_dict["OPTIONS"]["pool"]["max_size"] >= 12)


for_moves = Threads("moves", 4, goes_first=True)
for_arrivals = Threads("arrivals", 2)
for_rooms = Threads("rooms", 2)
