"""One room's share of a web process, so that a game which is held up leaves the rest alone."""

import asyncio
import re
from collections.abc import Awaitable, Callable
from typing import Any
from weakref import WeakValueDictionary

Application = Callable[[dict[str, Any], Any, Any], Awaitable[None]]

AT_ONCE = 2

_ACTION = re.compile(r"/r/([^/]+)/(move/)?")


class RoomShares:
    """Lets in two of a room's moves at a time, and two of its other POSTs.

    The rest wait their turn here, where they hold neither a thread nor a connection.
    """

    def __init__(self, application: Application) -> None:
        self.application = application
        self._turns: WeakValueDictionary[object, asyncio.Semaphore] = WeakValueDictionary()

    async def __call__(self, scope: dict[str, Any], receive: Any, send: Any) -> None:
        action = _ACTION.match(scope["path"]) if scope["method"] == "POST" else None
        if action is None:
            await self.application(scope, receive, send)
            return
        async with self._turns.setdefault(action.groups(), asyncio.Semaphore(AT_ONCE)):
            await self.application(scope, receive, send)
