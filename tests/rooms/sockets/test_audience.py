import asyncio

import pytest

from games.play.live import read
from rooms import broadcast
from rooms.sockets import audience
from rooms.sockets.updates import read_update
from tests.cast import guest, new_room, play_moves
from tests.rooms.sockets.recorder import Recorder


@pytest.mark.parametrize("cause", ["a repeated move", "a new point of view"])
def test_a_reading_from_before_a_move_never_takes_a_socket_back(ann, bob, cause, monkeypatch):
    room = new_room(ann, bob)
    socket = Recorder(ann, room)
    monkeypatch.setattr(broadcast, "send", lambda group, event: socket.hear(event))
    before = read_update(room.pk, [ann.pk])
    socket.see(before)
    game = play_moves(room.game, "11-15")
    broadcast.game_changed(read(game.pk))

    if cause == "a repeated move":
        socket.show_everything_again()
    else:
        socket.view = "none"
    socket.see(before)
    assert socket.plies == [0, 1]
    assert socket.is_behind(before.stamp.version, game.pk, game.version)

    socket.see(read_update(room.pk, [ann.pk]))
    assert socket.plies == [0, 1, 1]
    assert not socket.is_behind(before.stamp.version, game.pk, game.version)


def test_a_nudge_that_every_socket_hears_is_one_reading(ann, bob, monkeypatch):
    room, people = new_room(ann, bob), [guest(f"Fan {number}") for number in range(20)]
    update, readings = read_update(room.pk, [fan.pk for fan in people]), []
    monkeypatch.setattr(audience, "read_update", lambda *asked: readings.append(asked) or update)
    crowd = audience.Audience(room.pk, asyncio.Semaphore())
    crowd.sockets = {Recorder(fan, room) for fan in people}

    async def nudge():
        for socket in crowd.sockets:
            socket.audience = crowd
        await asyncio.gather(*(each.dispatch({"type": "room.changed"}) for each in crowd.sockets))
        await crowd.reading

    asyncio.run(nudge())
    assert len(readings) == 1
    assert [socket.plies for socket in crowd.sockets] == [[0]] * 20


def test_in_a_crowd_a_players_first_reading_waits_for_the_next_change(ann, bob, monkeypatch):
    rooms, readings = [new_room(ann, bob) for _ in range(audience.CROWD_ROOMS + 2)], []
    updates = {room.pk: read_update(room.pk, [ann.pk]) for room in rooms}
    monkeypatch.setattr(audience, "read_update", lambda pk, _: readings.append(pk) or updates[pk])
    monkeypatch.setattr(audience, "repeat", lambda *_: asyncio.sleep(0))
    monkeypatch.setattr(audience, "PUT_OFF_SECONDS", 0.01)
    sockets = [Recorder(ann, room) for room in rooms]
    *_, nudged, unchanged, watching = sockets
    nudged.view = unchanged.view = "first"

    async def arrive():
        everyone = audience.Audiences()
        for room, socket in zip(rooms, sockets, strict=True):
            socket.audience = everyone.enter(room.pk, socket)
        assert watching.audience.reading
        assert [nudged.audience.reading, unchanged.audience.reading] == [None, None]
        await nudged.dispatch({"type": "room.changed"})
        async with asyncio.timeout(10):
            while not all(socket.room_shown for socket in sockets):
                await asyncio.sleep(0.02)
        for socket in sockets:
            everyone.leave(socket.audience, socket)

    asyncio.run(arrive())
    assert set(readings) == set(updates)
