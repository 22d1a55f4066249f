"""The routes that go round Django's handler: streams, which would each keep a place at its door,
and moves, which take a socket's way through the threads."""

import asyncio
import re
import time
from collections.abc import Awaitable, Callable
from typing import Any

from django.http import HttpResponse, JsonResponse

from games.lib.refusals import Refusal, TooMany
from games.people.programs.tokens import digest_of
from games.players import limits
from games.players.ids import PATTERN
from rooms.api import moves
from rooms.api.answers import OK, BadToken, refused, token_in
from rooms.api.streams import EventStream, GameStream, Receive, Send
from rooms.sockets.base import MESSAGES_PER_CHARGE
from rooms.sockets.metrics import MOVE_SECONDS
from rooms.sockets.threads import for_arrivals, for_moves

Scope = dict[str, Any]
Application = Callable[[Scope, Receive, Send], Awaitable[None]]

MOVES_AT_ONCE = 2
"""For one bot, so that a game which is held up cannot take all the threads."""

_ROUTES = {
    "POST": re.compile(f"/api/bot/game/(?P<game>{PATTERN})/move/(?P<hop>[^/]*)"),
    "GET": re.compile(f"/api/stream/event|/api/bot/game/stream/(?P<game>{PATTERN})"),
}
_MOVED = JsonResponse(OK)


class Sender:
    """What this process keeps for a token that has worked."""

    def __init__(self) -> None:
        self.turns = asyncio.Semaphore(MOVES_AT_ONCE)
        self._count, self._silenced_until = 0, 0.0

    def require_voice(self) -> None:
        if (wait := self._silenced_until - time.monotonic()) > 0:
            raise TooMany(limits.SOCKET_MESSAGES.code, int(wait) + 1)

    def move(self, digest: str, game: str, hop: str, offering_draw: bool, scope: Scope) -> None:
        mover = moves.find(digest, game)
        self._count += 1
        if self._count % MESSAGES_PER_CHARGE == 0:
            try:
                limits.SOCKET_MESSAGES.spend(_address(scope), mover.bot_id, MESSAGES_PER_CHARGE)
            except TooMany as refusal:
                self._silenced_until = time.monotonic() + refusal.seconds
                raise
        moves.hop(mover, hop, offering_draw=offering_draw)


class BotRoutes:
    def __init__(self, others: Application) -> None:
        self.others = others
        self._senders: dict[str, Sender] = {}

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        route = _ROUTES.get(scope["method"])
        if not (found := route and route.fullmatch(scope["path"])):
            await self.others(scope, receive, send)
            return
        try:
            token = token_in(_header(scope, b"authorization"))
            if scope["method"] == "POST":
                await self._move(digest_of(token), found["game"], found["hop"], scope)
                await _answer(send, _MOVED)
            else:
                stream = GameStream(send, found["game"]) if found["game"] else EventStream(send)
                await stream.serve(token, _address(scope), receive)
        except Refusal as refusal:
            await _answer(send, refused(refusal))

    async def _move(self, digest: str, game: str, hop: str, scope: Scope) -> None:
        if digest not in self._senders:
            # So bad tokens never queue ahead of a move.
            await for_arrivals.run(moves.find, digest, game)
        sender = self._senders.get(digest) or self._senders.setdefault(digest, Sender())
        offering_draw = b"offeringdraw=true" in scope["query_string"].lower().split(b"&")
        try:
            with MOVE_SECONDS.time():
                async with sender.turns:
                    sender.require_voice()
                    await for_moves.run(sender.move, digest, game, hop, offering_draw, scope)
        except BadToken:
            self._senders.pop(digest, None)
            raise


async def _answer(send: Send, response: HttpResponse) -> None:
    body = response.content
    fields = [*response.items(), ("Content-Length", str(len(body)))]
    headers = [(name.encode(), value.encode()) for name, value in fields]
    await send({"type": "http.response.start", "status": response.status_code, "headers": headers})
    await send({"type": "http.response.body", "body": body})


def _address(scope: Scope) -> str:
    peer = (scope.get("client") or [""])[0]
    return limits.client_address(peer, _header(scope, b"x-forwarded-for"))


def _header(scope: Scope, name: bytes) -> str:
    return ",".join(value.decode("latin1") for key, value in scope["headers"] if key == name)
