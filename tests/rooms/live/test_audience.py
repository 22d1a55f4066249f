import asyncio

import pytest

from games.board import render_boards
from games.live import read
from rooms.live.audience import Audience, Socket
from rooms.live.updates import read_update
from tests.cast import board_in, new_room, play_moves


class Recorder(Socket):
    def __init__(self, player):
        self.player_id, self.plies = player.pk, []

    async def push(self, html):
        if 'id="board"' in html:
            self.plies.append(int(board_in(html)["ply"]))

    async def close(self, code=None):
        raise AssertionError(code)


@pytest.mark.parametrize("cause", ["a repeated move", "a new point of view"])
def test_a_reading_from_before_a_move_never_takes_a_socket_back(ann, bob, cause):
    room, socket = new_room(ann, bob), Recorder(ann)
    audience = Audience(room.pk)
    audience.sockets.add(socket)
    before = read_update(room.pk, [ann.pk])
    asyncio.run(audience.show_update([socket], before))
    game = play_moves(room.game, "11-15")
    boards = render_boards(read(game.pk))
    asyncio.run(audience.show_board(game.pk, game.version, game.status, boards))

    if cause == "a repeated move":
        socket.owe_everything()
    else:
        socket.view = "none"
    asyncio.run(audience.show_update([socket], before))
    assert socket.plies == [0, 1]
    assert audience.is_behind(before.stamp.version, game.pk, game.version)

    asyncio.run(audience.show_update([socket], read_update(room.pk, [ann.pk])))
    assert socket.plies == [0, 1, 1]
    assert not audience.is_behind(before.stamp.version, game.pk, game.version)
