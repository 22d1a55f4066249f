"""The sockets that this process holds in one room, and what each of them has been shown."""

import asyncio
from abc import ABC, abstractmethod

from games.board import WATCHING
from games.players.refusals import refusal_partial
from rooms.live.updates import RoomStamp, Update

# Close codes. A browser reconnects after the first, and stays away after any 4xxx.
COME_BACK = 1012
KEPT_OUT = 4403
ROOM_CLOSED = 4410


class Socket(ABC):
    player_id: int | None = None
    view = WATCHING
    room_shown: RoomStamp | None = None
    board_shown = (0, -1)
    """A game's id and version. A later game has a higher id, so these pairs only ever rise."""
    board_owed = False
    """The board must be sent again, though its version is the same."""
    notice_shown = 0

    def owe_everything(self) -> None:
        self.board_owed, self.room_shown = True, None

    @abstractmethod
    async def push(self, html: str) -> None: ...

    @abstractmethod
    async def close(self, code: int | None = None) -> None: ...


class Audience:
    def __init__(self, room_id: int) -> None:
        self.room_id = room_id
        self.sockets: set[Socket] = set()
        self.game_id: int | None = None
        self.moving = asyncio.Lock()
        self.stale = False
        self.refreshing = False

    def is_behind(self, version: int, game_id: int, game_version: int) -> bool:
        return any(
            socket.board_owed
            or socket.room_shown is None
            or socket.room_shown.version < version
            or socket.board_shown < (game_id, game_version)
            for socket in self.sockets
        )

    async def show_board(
        self, game_id: int, version: int, status: str, boards: dict[str, str]
    ) -> bool:
        """Push a rendered board, and say whether that was all that the sockets needed."""
        enough = True
        for socket in tuple(self.sockets):
            if socket.board_shown >= (game_id, version):
                continue
            # A socket's point of view holds only for the game that it was last shown.
            if socket.board_shown[0] == game_id:
                socket.board_shown = (game_id, version)
                await socket.push(boards[socket.view])
            if socket.room_shown is None or socket.room_shown[1:] != (game_id, status):
                enough = False
        return enough

    async def show_update(self, sockets: list[Socket], update: Update) -> None:
        board = (update.stamp.game_id, update.game_version)
        for socket in sockets:
            if refusal := update.refused.get(socket.player_id):
                self.sockets.discard(socket)
                await socket.push(refusal_partial(refusal))
                await socket.close(KEPT_OUT)
                continue
            viewer, partials = update.admitted[socket.player_id]
            html = ""
            if socket.view != viewer.view:
                socket.view, socket.board_owed = viewer.view, True
            # A move may have been pushed while this update was being read.
            if socket.board_shown < board or (socket.board_owed and socket.board_shown == board):
                socket.board_shown, socket.board_owed, html = board, False, partials.board
            if socket.room_shown != update.stamp:
                socket.room_shown = update.stamp
                html += partials.room + partials.chat
            if html:
                await socket.push(html)
            if update.closed:
                await socket.close(ROOM_CLOSED)
