"""The hub's one channel in Redis, kept in the groups it wants through any outage."""

import asyncio
import logging
from collections.abc import Awaitable, Callable
from contextlib import suppress
from typing import Any

from channels.layers import get_channel_layer

from rooms.live.broadcast import ORIGIN, Message

logger = logging.getLogger(__name__)

RETRY_SECONDS = 0.5


class Subscriptions:
    """Joining and leaving never wait for Redis, so sockets open and play without it."""

    def __init__(self, deliver: Callable[[Message], None]) -> None:
        self._deliver = deliver
        self._pending: dict[str, bool] = {}
        self._changed = asyncio.Event()

    def want(self, group: str, wanted: bool = True) -> None:
        self._pending[group] = wanted
        self._changed.set()

    async def run(self) -> None:
        layer = get_channel_layer()
        channel = await _until_it_works(layer.new_channel)
        async with asyncio.TaskGroup() as tasks:
            tasks.create_task(self._listen(layer, channel))
            tasks.create_task(self._apply_changes(layer, channel))

    async def _listen(self, layer: Any, channel: str) -> None:
        while True:
            message = await _until_it_works(layer.receive, channel)
            if message.get("origin") != ORIGIN:
                self._deliver(message)

    async def _apply_changes(self, layer: Any, channel: str) -> None:
        while await self._changed.wait():
            self._changed.clear()
            changes, self._pending = self._pending, {}
            for group, wanted in changes.items():
                if wanted:
                    await _until_it_works(layer.group_add, group, channel)
                else:
                    # Should this fail, messages for the group still come, and are dropped.
                    with suppress(Exception):
                        await layer.group_discard(group, channel)


async def _until_it_works(call: Callable[..., Awaitable[Any]], *args: str) -> Any:
    warned = False
    while True:
        try:
            return await call(*args)
        except Exception as error:
            if not warned:
                logger.warning("Redis is not taking subscriptions: %s", error)
            warned = True
            await asyncio.sleep(RETRY_SECONDS)
