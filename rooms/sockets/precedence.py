"""Moves go first: while one is being made, this process's pages, files and queries pause.

Python runs one thread at a time, and a move gives up its turn at every word with Postgres.
Among busy threads it would queue again each time.
"""

import asyncio
import threading
import time
from collections.abc import Callable
from contextlib import AbstractContextManager
from typing import Any

from django.db import connection

MOVE_SECONDS = 0.03
"""A move that takes longer is waiting for something, perhaps for a lock of the paused thread."""
MOST_PAUSE_SECONDS = 0.1
"""For one piece of work in all, so that an unbroken run of moves cannot starve it."""


class Precedence:
    def __init__(self) -> None:
        self._moves: set[asyncio.Future[Any]] = set()
        self._clear = threading.Event()
        self._until = 0.0

    def give_to(self, move: "asyncio.Future[Any]") -> None:
        """Called on the event loop."""
        self._moves.add(move)
        self._until = time.monotonic() + MOVE_SECONDS
        self._clear.clear()
        move.add_done_callback(self._done)

    async def let_moves_pass(self) -> None:
        """Awaited before other work on the event loop."""
        if self._moves and (seconds := self._until - time.monotonic()) > 0:
            await asyncio.wait(self._moves, timeout=seconds)

    def giving_way(self) -> AbstractContextManager[None]:
        """Wraps one piece of other work, in its own thread."""
        left = MOST_PAUSE_SECONDS

        def pause(execute: Callable[..., Any], *query: Any) -> Any:
            nonlocal left
            began = time.monotonic()
            if (seconds := min(left, self._until - began)) > 0:
                self._clear.wait(seconds)
                left -= time.monotonic() - began
            return execute(*query)

        return connection.execute_wrapper(pause)

    def _done(self, move: "asyncio.Future[Any]") -> None:
        self._moves.remove(move)
        if not self._moves:
            self._clear.set()


precedence = Precedence()
