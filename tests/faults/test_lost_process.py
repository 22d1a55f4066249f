"""One of two web processes is killed or frozen, while the other keeps the site up."""

import os
import signal
import time
from contextlib import ExitStack, suppress

import pytest
from websockets.exceptions import ConnectionClosed

from tests.cast import eventually, next_board
from tests.faults.test_sick_database import leave_little_time, sleep_until
from tests.harness.site import Site
from tests.rooms.sockets.party import Party, send_move

HELD = """
    SELECT count(*) FROM rooms_presence JOIN rooms_room ON rooms_room.id = room_id
    WHERE code = ANY(%s)
"""


@pytest.fixture(scope="module")
def cluster():
    with Site(webs=2, lanes=["clock"]) as site:
        yield site


@pytest.mark.parametrize("fault", [signal.SIGSTOP, signal.SIGKILL], ids=["frozen", "killed"])
def test_only_a_player_who_was_cut_off_is_given_the_time_back(cluster, fault):
    cut_off, elsewhere, gone, two_tabs = parties = [
        Party.on(cluster, webs=(web, 1), clock="60/move") for web in (0, 1, 0, 0)
    ]
    boards = [party.play("11-15 24-20") for party in parties]
    with ExitStack() as stack:
        sockets = [stack.enter_context(party.socket(party.ann)) for party in parties]
        for party in parties:
            party.ann.url = cluster.webs[1].url
        stack.enter_context(two_tabs.socket(two_tabs.ann))
        eventually(lambda: cluster.sql(HELD, [[party.code for party in parties]]) == [(5,)])
        sockets[2].close()
        eventually(lambda: cluster.sql(HELD, [[gone.code]]) == [(0,)])

        flags_fall = leave_little_time(cluster, *boards, seconds=2)
        os.kill(cluster.webs[0].pid, fault)
        stack.callback(cluster.webs[0].start)
        stack.callback(cluster.webs[0].kill)
        others = (elsewhere, gone, two_tabs)
        eventually(lambda: [party.board().get("reason") for party in others] == ["time"] * 3)
        sleep_until(flags_fall + 1)

        with cut_off.socket(cut_off.ann) as socket:
            send_move(socket, next_board(socket, status="playing"), "8-11")
            next_board(socket, ply=3)
    left = "SELECT time_left_ms FROM games_move JOIN rooms_room USING (game_id) WHERE code = %s"
    assert 0 < cluster.sql(f"{left} AND ply = 3", [cut_off.code])[0][0] < 4000


@pytest.mark.sweep
def test_sockets_are_asked_once_to_spread_to_a_process_that_is_back(cluster):
    party = Party.on(cluster, webs=(1, 1))
    cluster.webs[0].kill()

    def close_codes(sockets):
        for socket in sockets:
            with suppress(TimeoutError, ConnectionClosed):
                while True:
                    socket.recv(timeout=0)
        return [socket.close_code for socket in sockets if socket.close_code]

    with ExitStack() as stack:

        def watch(count):
            return [stack.enter_context(party.socket(cluster.visitor(1))) for _ in range(count)]

        old = watch(16)
        cluster.webs[0].start()
        eventually(lambda: close_codes(old))
        new = watch(16)
        eventually(lambda: len(close_codes(old)) >= 8)
        time.sleep(2.5)
        assert (set(close_codes(old)), close_codes(new)) == ({1012}, [])
