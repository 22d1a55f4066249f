"""channels-redis's pub/sub layer, made to outlast Redis.

With the stock layer no socket can open while Redis is down, a frozen Redis is waited for without
end, and a restarted one can leave a connection deaf. This one joins groups without waiting, hands
a process's own events straight to its own consumers, and makes its subscriptions anew. What
waits for Redis goes in one lot, since a busy loop takes many milliseconds over each round trip.
"""

import asyncio
import logging
import uuid
from contextlib import suppress
from functools import cache
from threading import Thread
from typing import Any

from channels_redis.pubsub import RedisPubSubChannelLayer, RedisSingleShardConnection

logger = logging.getLogger(__name__)

ANSWER_SECONDS = 2
PROBE_SECONDS = 1
SILENCE_SECONDS = 5
RETRY_SECONDS = 0.5

_PROCESS = uuid.uuid4().hex


class SteadyChannelLayer(RedisPubSubChannelLayer):
    _home: asyncio.AbstractEventLoop | None = None
    """The loop on which this process's consumers run."""
    _failing = False

    def __init__(self, **config: Any) -> None:
        super().__init__(**config)
        self._sending: set[asyncio.Task[None]] = set()

    async def new_channel(self, prefix: str = "specific.") -> str:
        self._home = asyncio.get_running_loop()
        return await self._get_layer().new_channel(prefix)

    async def discard_channel(self, channel: str) -> None:
        """The stock layer forgets a channel only if its consumer was waiting on it at the end."""
        layer = self._get_layer()
        layer.channels.pop(channel, None)
        await layer._get_shard(channel).unsubscribe(channel)

    def serialize(self, message: dict[str, Any]) -> bytes:
        """Marked, so that a loop can drop Redis's echo of what it has handed over itself."""
        return super().serialize(message | {"origin": _mark()})

    def group_send_soon(self, group: str, message: dict[str, Any]) -> None:
        """`group_send` from any thread, in order, with no waiting and no error."""
        loop = self._home if self._home and self._home.is_running() else _spare_loop()
        loop.call_soon_threadsafe(self._start_sending, group, message)

    def _start_sending(self, group: str, message: dict[str, Any]) -> None:
        task = asyncio.create_task(self._send_quietly(group, message))
        self._sending.add(task)
        task.add_done_callback(self._sending.discard)

    async def _send_quietly(self, group: str, message: dict[str, Any]) -> None:
        try:
            await self._get_layer().group_send(group, message)
        except Exception as error:
            if not self._failing:
                logger.warning("Redis is not taking broadcasts: %r", error)
            self._failing = True
        else:
            self._failing = False

    def _get_layer(self) -> Any:
        layer = super()._get_layer()
        if not isinstance(layer._shards[0], Line):
            layer._shards = [Line(shard.host, layer) for shard in layer._shards]
        return layer


class Line(RedisSingleShardConnection):
    """One event loop's connection to Redis. It proves that it can hear by sending itself probes."""

    def __init__(self, host: dict[str, Any], channel_layer: Any) -> None:
        super().__init__(host, channel_layer)
        self._mark = _mark().encode()
        self._probe = f"{channel_layer.prefix}probe.{_mark()}"
        self._wanted = {self._probe}
        self._unsettled: set[str] = set()
        self._outbox: list[tuple[str, bytes]] = []
        self._changed = asyncio.Event()
        self._heard = asyncio.Event()
        self._keeper: asyncio.Task[None] | None = None
        self._failing = False

    async def publish(self, channel: str, message: bytes) -> None:
        if channel in self._wanted:
            super()._receive_message({"channel": channel, "data": message})
        if not self._outbox:
            self._publishing = asyncio.create_task(self._publish_all(self._outbox))
        self._outbox.append((channel, message))
        await asyncio.shield(self._publishing)

    async def subscribe(self, channel: str) -> None:
        self._wanted.add(channel)
        self._unsettled.add(channel)
        self._changed.set()
        self._keeper = self._keeper or asyncio.create_task(self._keep_subscribed())

    async def unsubscribe(self, channel: str) -> None:
        self._wanted.discard(channel)
        self._unsettled.add(channel)
        self._changed.set()

    async def flush(self) -> None:
        if self._keeper:
            self._keeper.cancel()
        self._keeper, self._wanted = None, {self._probe}
        await self._hang_up()

    def _receive_message(self, message: dict[str, Any] | None) -> None:
        if message is None:
            return
        if message["channel"].decode() == self._probe:
            self._heard.set()
        elif self._mark not in message["data"]:
            super()._receive_message(message)

    async def _publish_all(self, lot: list[tuple[str, bytes]]) -> None:
        """The lot grows until the one before it has gone."""
        try:
            async with asyncio.timeout(ANSWER_SECONDS), self._lock:
                self._outbox = []
                self._ensure_redis()
                pipeline = self._redis.pipeline(transaction=False)
                for channel, message in lot:
                    pipeline.publish(channel, message)
                await pipeline.execute()
        finally:
            if self._outbox is lot:
                self._outbox = []

    async def _keep_subscribed(self) -> None:
        while True:
            self._unsettled = set(self._wanted)
            self._changed.set()
            try:
                async with asyncio.TaskGroup() as tasks:
                    tasks.create_task(self._apply_changes())
                    tasks.create_task(self._send_probes())
            except* Exception as errors:
                if not self._failing:
                    logger.warning("Redis is not delivering broadcasts: %r", errors.exceptions[0])
                self._failing = True
            await self._hang_up()
            await asyncio.sleep(RETRY_SECONDS)

    async def _apply_changes(self) -> None:
        await super().subscribe(self._probe)
        while await self._changed.wait():
            self._changed.clear()
            async with self._lock:
                unsettled, self._unsettled = self._unsettled, set()
                new = (unsettled & self._wanted) - self._subscribed_to
                old = (unsettled - self._wanted) & self._subscribed_to
                if new:
                    await self._pubsub.subscribe(*new)
                    self._subscribed_to |= new
                if old:
                    await self._pubsub.unsubscribe(*old)
                    self._subscribed_to -= old

    async def _send_probes(self) -> None:
        while True:
            await asyncio.sleep(PROBE_SECONDS)
            self._heard.clear()
            async with asyncio.timeout(SILENCE_SECONDS):
                await super().publish(self._probe, b"")
                await self._heard.wait()
            self._failing = False

    async def _hang_up(self) -> None:
        with suppress(Exception):
            await asyncio.wait_for(super().flush(), 2 * ANSWER_SECONDS)
        if self._receive_task:
            self._receive_task.cancel()
        super().__init__(self.host, self.channel_layer)


def _mark() -> str:
    return f"{_PROCESS}{id(asyncio.get_running_loop()):016x}"


@cache
def _spare_loop() -> asyncio.AbstractEventLoop:
    """For a process that has no consumers, such as a worker."""
    loop = asyncio.new_event_loop()
    Thread(target=loop.run_forever, name="broadcasts", daemon=True).start()
    return loop
