"""Django's ASGI handler, with a bound on the requests in hand and one change of thread for each.

The stock one starts a thread for every request that arrives, and moves between it and the event
loop twice for each middleware, which costs more than most pages do.
"""

import asyncio
from concurrent.futures import ThreadPoolExecutor
from contextlib import nullcontext
from typing import Any, cast

from asgiref.sync import sync_to_async
from django.conf import settings
from django.core import signals
from django.core.exceptions import RequestAborted
from django.core.handlers.asgi import ASGIHandler, get_script_prefix
from django.db import close_old_connections
from django.http import HttpResponseBase
from django.urls import set_script_prefix

from config.server.admission import Crowded, Door, Rank, lull, patience_of, rank_of
from config.server.bodies import Request
from config.server.busy import busy_response
from rooms.sockets.precedence import precedence

CHECKS = {"/healthz", "/metrics"}
"""They have a door of their own, so that a busy process can still say how it is."""
CHECKS_AT_ONCE = 2
SOCKETS_CONNECTIONS = 10
"""The part of the database pool that is left to the sockets and the heartbeat."""


class Handler(ASGIHandler):
    request_class = Request

    def __init__(self) -> None:
        self.load_middleware(is_async=False)
        database: dict[str, Any] = settings.DATABASES["default"]
        spare = database["OPTIONS"]["pool"]["max_size"] - SOCKETS_CONNECTIONS - CHECKS_AT_ONCE
        self.door, self.side_door = Door(max(spare, len(Rank))), Door(CHECKS_AT_ONCE)
        self.threads = ThreadPoolExecutor(self.door.places + CHECKS_AT_ONCE, "request")

    async def handle(self, scope: Any, receive: Any, send: Any) -> None:
        try:
            body = await self.read_body(receive)
        except RequestAborted:
            return
        with body:
            set_script_prefix(get_script_prefix(scope))
            request, unreadable = self.create_request(scope, body)
            if request is None:
                await self.send_response(cast(HttpResponseBase, unreadable), send)
                return
            answer = asyncio.create_task(self._answer(cast(Request, request), send))
            # All that a client can still say is that it has left.
            left = asyncio.ensure_future(receive())
            try:
                await asyncio.wait([answer, left], return_when=asyncio.FIRST_COMPLETED)
            finally:
                left.cancel()
                answer.cancel()
            await asyncio.wait([answer])
            if not answer.cancelled():
                answer.result()

    async def _answer(self, request: Request, send: Any) -> None:
        if request.path_info in CHECKS:
            door, rank = self.side_door, Rank.MOVE
        else:
            door, rank = self.door, rank_of(request)
        try:
            async with door.turn(rank, patience_of(request, rank)):
                if rank is not Rank.MOVE:
                    await lull()
                response = await self._in_a_thread(request, rank)
                try:
                    await self.send_response(response, send)
                finally:
                    if response.streaming:
                        await sync_to_async(response.close)()
        except Crowded:
            await self.send_response(busy_response(request), send)

    async def _in_a_thread(self, request: Request, rank: Rank) -> HttpResponseBase:
        respond = sync_to_async(self._respond, thread_sensitive=False, executor=self.threads)
        work = asyncio.create_task(respond(request, rank))
        try:
            return await asyncio.shield(work)
        except asyncio.CancelledError:
            # A thread cannot be stopped, so its place and its request's body are kept to its end.
            await work
            raise

    def _respond(self, request: Request, rank: Rank) -> HttpResponseBase:
        """The database connection is given back here, in the thread that took it."""
        signals.request_started.send(sender=type(self), scope=request.scope)
        with nullcontext() if rank is Rank.MOVE else precedence.giving_way():
            response = request.refusal_of_form() or self.get_response(request)
        if response.streaming:
            close_old_connections()
        else:
            response.close()
        return response
