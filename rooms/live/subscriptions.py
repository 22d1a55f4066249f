"""The hub's one channel in Redis, kept in the groups it wants through any outage."""

import asyncio
import logging
from collections.abc import Callable
from typing import Any

from channels import DEFAULT_CHANNEL_LAYER
from channels.layers import channel_layers

from rooms.live.broadcast import ORIGIN, Message

logger = logging.getLogger(__name__)

PROBE_SECONDS = 1
SILENCE_SECONDS = 5
RETRY_SECONDS = 0.5


class Subscriptions:
    """Joining and leaving never wait for Redis, so sockets open and play without it.

    A connection can come back from a Redis restart without its subscriptions, and say nothing.
    So the channel sends itself probes, and on any failure or silence everything is made anew.
    """

    def __init__(self, deliver: Callable[[Message], None]) -> None:
        self._deliver = deliver
        self._wanted: set[str] = set()
        self._unsettled: set[str] = set()
        self._changed = asyncio.Event()
        self._failing = False

    def join(self, group: str) -> None:
        self._wanted.add(group)
        self._note(group)

    def leave(self, group: str) -> None:
        self._wanted.discard(group)
        self._note(group)

    async def run(self) -> None:
        layer = channel_layers.make_backend(DEFAULT_CHANNEL_LAYER)
        while True:
            try:
                await self._stay_subscribed(layer)
            except* Exception as errors:
                if not self._failing:
                    logger.warning("Redis is not delivering broadcasts: %r", errors.exceptions[0])
                self._failing = True
            try:
                await asyncio.wait_for(layer.flush(), 1)
            except Exception:
                layer = channel_layers.make_backend(DEFAULT_CHANNEL_LAYER)
            await asyncio.sleep(RETRY_SECONDS)

    def _note(self, group: str) -> None:
        self._unsettled.add(group)
        self._changed.set()

    async def _stay_subscribed(self, layer: Any) -> None:
        self._unsettled = set(self._wanted)
        self._changed.set()
        async with asyncio.timeout(SILENCE_SECONDS) as silence:
            channel = await layer.new_channel()
            async with asyncio.TaskGroup() as tasks:
                tasks.create_task(self._listen(layer, channel, silence))
                tasks.create_task(self._apply_changes(layer, channel))
                while True:
                    await asyncio.sleep(PROBE_SECONDS)
                    await layer.send(channel, {"type": "probe"})

    async def _listen(self, layer: Any, channel: str, silence: asyncio.Timeout) -> None:
        while True:
            message = await layer.receive(channel)
            if message["type"] == "probe":
                silence.reschedule(asyncio.get_running_loop().time() + SILENCE_SECONDS)
                self._failing = False
            elif message.get("origin") != ORIGIN:
                self._deliver(message)

    async def _apply_changes(self, layer: Any, channel: str) -> None:
        while await self._changed.wait():
            self._changed.clear()
            while self._unsettled:
                group = self._unsettled.pop()
                change = layer.group_add if group in self._wanted else layer.group_discard
                await change(group, channel)
