"""Telling every web process of a change. Any thread of any process may call this; none waits.

A message may be lost, since each hub also asks Postgres what it has missed. A board travels
rendered. Anything rarer travels as a nudge, and each hub renders it for its own sockets.
"""

import asyncio
import logging
import uuid
from collections import deque
from collections.abc import Callable
from functools import partial
from threading import Lock, Thread
from typing import Any

from channels.layers import get_channel_layer
from django.db import transaction

from games.board import render_boards
from games.live import LiveGame

logger = logging.getLogger(__name__)

Message = dict[str, Any]

PROCESS_ID = uuid.uuid4()
ORIGIN = PROCESS_ID.hex
EVERY_HUB = "hubs"
MOST_UNSENT = 2000


def game_group(game_id: int) -> str:
    return f"game.{game_id}"


def game_changed(live: LiveGame) -> None:
    game = live.game
    message = {
        "type": "board",
        "game": game.pk,
        "version": game.version,
        "status": str(game.status),
    }
    outbox.post(game_group(game.pk), message | {"boards": render_boards(live)})


def rooms_changed(room_ids: list[int]) -> None:
    _nudge({"type": "rooms", "rooms": room_ids})


def notice_waiting(player_id: int) -> None:
    _nudge({"type": "notice", "player": player_id})


def player_signed_out(player_id: int) -> None:
    _nudge({"type": "signed_out", "player": player_id})


def _nudge(message: Message) -> None:
    transaction.on_commit(partial(outbox.post, EVERY_HUB, message), robust=True)


class Outbox:
    """Publishes in order from one event loop: the hub's, or else one of its own."""

    def __init__(self) -> None:
        self._loop: asyncio.AbstractEventLoop | None = None
        self._deliver_here: Callable[[Message], None] | None = None
        self._starting = Lock()
        self._unsent: deque[tuple[str, Message]] = deque(maxlen=MOST_UNSENT)
        self._senders: dict[asyncio.AbstractEventLoop, asyncio.Task[None]] = {}
        self._failing = False

    def attach(self, deliver_here: Callable[[Message], None]) -> None:
        """Use the running loop, and hand messages to this process's sockets without Redis."""
        with self._starting:
            self._loop, self._deliver_here = asyncio.get_running_loop(), deliver_here

    def post(self, group: str, message: Message) -> None:
        with self._starting:
            if self._loop is None:
                self._loop = asyncio.new_event_loop()
                Thread(target=self._loop.run_forever, name="outbox", daemon=True).start()
            self._loop.call_soon_threadsafe(self._accept, group, message, self._deliver_here)

    def _accept(
        self, group: str, message: Message, deliver_here: Callable[[Message], None] | None
    ) -> None:
        if deliver_here:
            deliver_here(message)
            message = message | {"origin": ORIGIN}
        self._unsent.append((group, message))
        loop = asyncio.get_running_loop()
        if loop not in self._senders or self._senders[loop].done():
            self._senders[loop] = loop.create_task(self._send_all())

    async def _send_all(self) -> None:
        while self._unsent:
            try:
                async with asyncio.timeout(1):
                    await get_channel_layer().group_send(*self._unsent.popleft())
            except Exception as error:
                if not self._failing:
                    logger.warning("Redis is not taking broadcasts: %s", error)
                self._failing = True
                self._unsent.clear()
            else:
                self._failing = False


outbox = Outbox()
