"""A room's socket. Moves come in as JSON, and partials go out as HTML."""

import json
import time
from collections.abc import Awaitable, Callable
from contextlib import suppress
from typing import Any

from autobahn.exception import Disconnected
from channels.generic.websocket import AsyncWebsocketConsumer

from games import play
from games.players import limits
from games.players.refusals import Invalid, Refusal, TooMany, Unavailable, refusal_partial
from rooms.live import handshake
from rooms.live.audience import COME_BACK, Audience, Socket
from rooms.live.hub import the_hub
from rooms.live.metrics import MOVE_SECONDS
from rooms.live.threads import for_arrivals, for_moves
from rooms.move_form import read_move

LONGEST_MESSAGE = 2000
MESSAGES_PER_CHARGE = 20
"""Messages count against their shared limit in batches, which keeps Redis off the move path."""
PONG = '<div id="pong" hidden></div>'


class RoomConsumer(AsyncWebsocketConsumer, Socket):
    """Takes `{"turn", "move"}`; `{"sync": true}`, for the room afresh; and `{"ping": true}`."""

    audience: Audience | None = None
    address = ""
    received = 0
    silenced_until = 0.0

    async def __call__(
        self,
        scope: handshake.Scope,
        receive: Callable[[], Awaitable[dict[str, Any]]],
        send: Callable[[dict[str, Any]], Awaitable[None]],
    ) -> None:
        # The hub listens to Redis for all sockets, and queries have their own threads. So neither
        # Channels' channel for each consumer is needed, nor its clean-up before each message.
        self.scope, self.base_send = scope, send
        try:
            while (event := await receive())["type"] != "websocket.disconnect":
                if event["type"] == "websocket.connect":
                    await self.connect()
                else:
                    await self.websocket_receive(event)
        finally:
            if self.audience:
                the_hub().leave(self.audience, self)

    async def connect(self) -> None:
        if not handshake.comes_from_our_page(self.scope):
            await self.close()
            return
        # Accepted first: a browser is told nothing about a refused handshake, and daphne gives up
        # on one that waits five seconds, as some do when everyone returns after a restart.
        await self.accept()
        try:
            caller = await for_arrivals.run(handshake.identify, self.scope)
        except Refusal as refusal:
            await self.push(refusal_partial(refusal))
            await self.close(
                COME_BACK if isinstance(refusal, Unavailable) else 4000 + refusal.status
            )
            return
        self.player_id, self.address = caller.player_id, caller.address
        self.audience = the_hub().enter(caller.room_id, caller.game_id, self)
        if seat := caller.seat:
            self.view, self.board_shown = seat.view, (caller.game_id, seat.version)
            await self.push(seat.board)

    async def receive(self, text_data: str | None = None, bytes_data: bytes | None = None) -> None:
        if self.audience is None or self not in self.audience.sockets:
            return
        try:
            await self._count_message()
            message = _read_message(text_data)
            if message.get("ping"):
                await self.push(PONG)
            elif message.get("sync"):
                self._show_everything_again(self.audience)
            else:
                await self._move(self.audience, message)
        except Refusal as refusal:
            await self.push(refusal_partial(refusal))

    async def push(self, html: str) -> None:
        # A socket may close at any moment; its own task then takes it out of the room.
        with suppress(Disconnected):
            await self.base_send({"type": "websocket.send", "text": html})

    async def _move(self, audience: Audience, message: dict[str, Any]) -> None:
        """The board that the move's commit broadcasts is its acknowledgement."""
        if "turn" not in message or "move" not in message:
            raise Invalid("A message needs a turn and a move.")
        assert audience.game_id is not None
        form, began = read_move(message), time.perf_counter()
        async with audience.moving:
            live = await for_moves.run(play.move, audience.game_id, self.player_id, *form)
        MOVE_SECONDS.observe(time.perf_counter() - began)
        if live.game.turn_started_at != live.now:
            # A repeat changes nothing, so nothing was broadcast.
            self._show_everything_again(audience)

    def _show_everything_again(self, audience: Audience) -> None:
        self.owe_everything()
        the_hub().refresh(audience)

    async def _count_message(self) -> None:
        if (wait := self.silenced_until - time.monotonic()) > 0:
            raise TooMany(limits.SOCKET_MESSAGES.what, int(wait) + 1)
        self.received += 1
        if self.received % MESSAGES_PER_CHARGE == 0:
            spend = limits.SOCKET_MESSAGES.spend
            try:
                await for_moves.run(spend, self.address, self.player_id, MESSAGES_PER_CHARGE)
            except TooMany as refusal:
                self.silenced_until = time.monotonic() + refusal.seconds
                raise


def _read_message(text: str | None) -> dict[str, Any]:
    if text is not None and len(text) > LONGEST_MESSAGE:
        raise Invalid(f"A message can have at most {LONGEST_MESSAGE:,} characters.")
    with suppress(ValueError, RecursionError):
        if isinstance(message := json.loads(text or ""), dict):
            return message
    raise Invalid('A message must be JSON text, like {"turn": "…", "move": "11-15"}.')
