"""Who is served next when more requests arrive than a web process can take at once."""

import asyncio
import re
import time
from collections import deque
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from enum import IntEnum

from django.conf import settings
from django.http import HttpRequest

from games.players.sessions import OLD_COOKIE
from rooms.sockets.precedence import precedence

LONGEST_LINE = 300
"""Room for all the players of the largest event, who ask for their boards at one moment."""
AT_FULL_SPEED = 1
"""Python runs one thread at a time, so more pages at once would only slow the moves down."""
SLOW_AFTER_SECONDS = 0.1
"""By then a request is most likely waiting for something else, and another may start beside it."""
CAUGHT_UP_SECONDS = 0.001
LULL_PATIENCE_SECONDS = 0.08


class Rank(IntEnum):
    MOVE = 0
    PLAYING = 1
    BEGUN = 2
    """Has played here before, or has just sent a form."""
    NEW = 3


PATIENCE_SECONDS = {Rank.MOVE: 7.0, Rank.PLAYING: 7.0, Rank.BEGUN: 7.0, Rank.NEW: 3.0}
"""A page's script gives a request up after 8 s."""
ROOM_PATIENCE_SECONDS = 20.0
"""The busy page would send a player whose clock is running to the back of the line, and a
picture that is turned away is never asked for again."""

_MOVE = re.compile(r"/r/[^/]+/move/")
_ROOM_OR_FACE = re.compile(r"/r/[^/]+/|/p/[^/]+/avatar\.svg")
_SESSION_COOKIES = {settings.SESSION_COOKIE_NAME, OLD_COOKIE}


def rank_of(request: HttpRequest) -> Rank:
    """Judged without the database. A false cookie buys only a better place in the line."""
    if request.path_info.startswith("/api/") and "HTTP_AUTHORIZATION" in request.META:
        return Rank.PLAYING
    if _SESSION_COOKIES.isdisjoint(request.COOKIES):
        return Rank.BEGUN if request.method == "POST" else Rank.NEW
    if request.method == "POST" and _MOVE.fullmatch(request.path_info):
        return Rank.MOVE
    joins_queue = (request.method, request.path_info) == ("POST", "/quick/")
    if request.path_info.startswith(("/r/", "/quick/")) and not joins_queue:
        return Rank.PLAYING
    return Rank.BEGUN


def patience_of(request: HttpRequest, rank: Rank) -> float:
    by_the_browser = request.method == "GET" and "HTTP_HX_REQUEST" not in request.META
    if by_the_browser and rank is not Rank.NEW and _ROOM_OR_FACE.fullmatch(request.path_info):
        return ROOM_PATIENCE_SECONDS
    return PATIENCE_SECONDS[rank]


class Crowded(Exception):
    """The line is too long, or has not moved fast enough."""


class Door:
    """Lets in `places` requests at most, best rank first, keeping one for each better rank."""

    def __init__(self, places: int) -> None:
        self.places = places
        self._lines: dict[Rank, deque[asyncio.Event]] = {rank: deque() for rank in Rank}
        self._inside: set[asyncio.Event] = set()
        self._at_full_speed: set[asyncio.Event] = set()

    @asynccontextmanager
    async def turn(self, rank: Rank, patience: float | None = None) -> AsyncIterator[None]:
        line, ticket = self._lines[rank], asyncio.Event()
        if len(line) >= LONGEST_LINE:
            raise Crowded
        line.append(ticket)
        try:
            self._call_next()
            try:
                async with asyncio.timeout(patience or PATIENCE_SECONDS[rank]):
                    await ticket.wait()
            except TimeoutError:
                raise Crowded from None
            yield
        finally:
            if not ticket.is_set():
                line.remove(ticket)
            self._inside.discard(ticket)
            self._make_way(ticket)

    def _make_way(self, ticket: asyncio.Event) -> None:
        self._at_full_speed.discard(ticket)
        self._call_next()

    def _call_next(self) -> None:
        for rank, line in self._lines.items():
            while line and self._has_room(rank):
                ticket = line.popleft()
                self._inside.add(ticket)
                self._at_full_speed.add(ticket)
                asyncio.get_running_loop().call_later(SLOW_AFTER_SECONDS, self._make_way, ticket)
                ticket.set()

    def _has_room(self, rank: Rank) -> bool:
        if len(self._inside) >= self.places - rank:
            return False
        return rank is Rank.MOVE or len(self._at_full_speed) < AT_FULL_SPEED


async def lull() -> None:
    """Wait a little for a moment in which the event loop, which carries every move, has no work.

    A page brings the loop its files and then a socket, and none of those stands in line.
    """
    give_up_at = time.monotonic() + LULL_PATIENCE_SECONDS
    while (began := time.monotonic()) < give_up_at:
        # The first turn finishes the loop's present round, and the second is a whole one.
        await asyncio.sleep(0)
        await asyncio.sleep(0)
        if time.monotonic() - began < CAUGHT_UP_SECONDS:
            break
        await asyncio.sleep(2 * CAUGHT_UP_SECONDS)
    await precedence.let_moves_pass()
