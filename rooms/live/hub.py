"""One hub to a web process: it hears each broadcast once, and passes it to its own sockets."""

import asyncio
import itertools
import logging
from collections import defaultdict
from collections.abc import Coroutine
from functools import cache
from typing import Any

from django.template.loader import render_to_string

from games import uptime
from games.players.refusals import Unavailable
from rooms.live import broadcast, presence
from rooms.live.audience import COME_BACK, Audience, Socket
from rooms.live.broadcast import EVERY_HUB, Message, game_group
from rooms.live.metrics import SOCKETS
from rooms.live.subscriptions import Subscriptions
from rooms.live.threads import for_rooms
from rooms.live.updates import read_update, read_versions

logger = logging.getLogger(__name__)

TICK_SECONDS = 0.5
TICKS_BETWEEN_CHECKS = 4


class Hub:
    def __init__(self) -> None:
        self._rooms: dict[int, Audience] = {}
        self._games: dict[int, Audience] = {}
        self._players: defaultdict[int | None, set[Socket]] = defaultdict(set)
        self._unrecorded: set[int] = set()
        self._downtime_ms: int | None = None
        self._tasks: set[asyncio.Task[None]] = set()
        self._reading = asyncio.Semaphore(for_rooms.count)
        self._subscriptions = Subscriptions(self._deliver)
        self._subscriptions.join(EVERY_HUB)
        broadcast.outbox.attach(self._deliver)
        self._spawn(self._subscriptions.run())
        self._spawn(self._keep_house())
        self._spawn(self._tell_of_outages())

    def enter(self, room_id: int, game_id: int, socket: Socket) -> Audience:
        audience = self._rooms.get(room_id)
        if audience is None:
            audience = self._rooms[room_id] = Audience(room_id)
            self._follow(audience, game_id)
        audience.sockets.add(socket)
        self._players[socket.player_id].add(socket)
        self._unrecorded.add(room_id)
        SOCKETS.inc()
        self.refresh(audience)
        return audience

    def leave(self, audience: Audience, socket: Socket) -> None:
        audience.sockets.discard(socket)
        self._players[socket.player_id].discard(socket)
        if not self._players[socket.player_id]:
            del self._players[socket.player_id]
        self._unrecorded.add(audience.room_id)
        SOCKETS.dec()
        if not audience.sockets and self._rooms.get(audience.room_id) is audience:
            del self._rooms[audience.room_id]
            self._follow(audience, None)

    def refresh(self, audience: Audience) -> None:
        """Bring a room's sockets up to date. Calls made meanwhile share one more reading."""
        audience.stale = True
        if not audience.refreshing:
            audience.refreshing = True
            self._spawn(self._refresh(audience))

    async def _refresh(self, audience: Audience) -> None:
        try:
            while audience.stale:
                # Waiting here, not in the threads' queue, lets a busy process merge more changes.
                async with self._reading:
                    audience.stale = False
                    sockets = list(audience.sockets)
                    if not sockets:
                        return
                    players = {socket.player_id for socket in sockets}
                    update = await for_rooms.run(read_update, audience.room_id, players)
                if self._rooms.get(audience.room_id) is audience:
                    self._follow(audience, update.stamp.game_id)
                    await audience.show_update(sockets, update)
        except Unavailable:
            pass  # The next check finds these sockets behind.
        finally:
            audience.refreshing = False

    def _follow(self, audience: Audience, game_id: int | None) -> None:
        if audience.game_id == game_id:
            return
        if audience.game_id is not None:
            self._games.pop(audience.game_id, None)
            self._subscriptions.leave(game_group(audience.game_id))
        audience.game_id = game_id
        if game_id is not None:
            self._games[game_id] = audience
            self._subscriptions.join(game_group(game_id))

    def _deliver(self, message: Message) -> None:
        match message:
            case {"type": "board", "game": game_id} if game_id in self._games:
                self._spawn(self._show_board(self._games[game_id], message))
            case {"type": "rooms", "rooms": room_ids}:
                for room_id in self._rooms.keys() & room_ids:
                    self.refresh(self._rooms[room_id])
            case {"type": "notice", "player": player_id}:
                for socket in self._players.get(player_id, ()):
                    self._spawn(socket.push(_notice_fetcher()))
            case {"type": "signed_out", "player": player_id}:
                for socket in self._players.get(player_id, ()):
                    self._spawn(socket.close(COME_BACK))

    async def _show_board(self, audience: Audience, message: Message) -> None:
        game_id, status = message["game"], message["status"]
        if not await audience.show_board(game_id, message["version"], status, message["boards"]):
            self.refresh(audience)

    async def _keep_house(self) -> None:
        for tick in itertools.count():
            try:
                if tick % TICKS_BETWEEN_CHECKS == 0:
                    await self._check_versions()
                await self._record_presence()
            except Unavailable:
                pass
            except Exception:
                logger.exception("The hub's housekeeping failed, and will be tried again.")
            await asyncio.sleep(TICK_SECONDS)

    async def _tell_of_outages(self) -> None:
        stopped = False
        while True:
            await asyncio.sleep(TICK_SECONDS)
            if stopped != uptime.clocks_are_stopped():
                stopped = not stopped
                html = render_to_string("rooms/outage.html", {"stopped": stopped})
                for socket in [each for sockets in self._players.values() for each in sockets]:
                    await socket.push(html)

    async def _record_presence(self) -> None:
        room_ids, self._unrecorded = self._unrecorded, set()
        if not room_ids:
            return
        sockets = {room_id: self._players_in(room_id) for room_id in room_ids}
        try:
            await for_rooms.run(presence.record, sockets)
        except Exception:
            self._unrecorded |= room_ids
            raise

    def _players_in(self, room_id: int) -> list[int | None]:
        audience = self._rooms.get(room_id)
        return [socket.player_id for socket in audience.sockets] if audience else []

    async def _check_versions(self) -> None:
        """Heal whatever Redis lost. A poll for each socket would cost more than the moves do."""
        if not await for_rooms.run(presence.report_alive):
            self._unrecorded |= self._rooms.keys()
        versions = await for_rooms.run(read_versions)
        if self._downtime_ms not in (None, versions.downtime_ms):
            self._show_clocks_again()
        self._downtime_ms = versions.downtime_ms
        for room_id, *version in versions.rooms:
            if (audience := self._rooms.get(room_id)) and audience.is_behind(*version):
                self.refresh(audience)
        for player_id, notice_id in versions.notices:
            for socket in tuple(self._players.get(player_id, ())):
                if socket.notice_shown < notice_id:
                    socket.notice_shown = notice_id
                    await socket.push(_notice_fetcher())

    def _show_clocks_again(self) -> None:
        """An outage gives time back without changing any version."""
        for audience in self._rooms.values():
            for socket in audience.sockets:
                socket.owe_everything()
            self.refresh(audience)

    def _spawn(self, work: Coroutine[Any, Any, None]) -> None:
        task = asyncio.get_running_loop().create_task(work)
        self._tasks.add(task)
        task.add_done_callback(self._tasks.discard)


@cache
def the_hub() -> Hub:
    """This process's hub, which starts with its first socket."""
    return Hub()


@cache
def _notice_fetcher() -> str:
    return render_to_string("players/notice_fetcher.html")
