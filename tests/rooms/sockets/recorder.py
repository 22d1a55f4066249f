"""A room's consumer with no socket, which keeps what it would have sent."""

import asyncio
from unittest.mock import Mock

from rooms.consumers import RoomConsumer
from tests.cast import board_in


class Recorder(RoomConsumer):
    def __init__(self, player, room):
        super().__init__()
        self.player_id, self.game_id, self.pushed = player.pk, room.game_id, []
        self.audience = Mock(["refresh"])
        self.show_waiting = Mock()

    async def base_send(self, message):
        assert message["type"] == "websocket.send"
        self.pushed.append(message["text"])

    @property
    def plies(self):
        return [int(board["ply"]) for board in map(board_in, self.pushed) if board]

    def hear(self, event):
        asyncio.run(self.dispatch(event))

    def see(self, update):
        asyncio.run(self.show(update))
