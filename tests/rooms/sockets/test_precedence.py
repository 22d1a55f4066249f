import asyncio
import threading

import pytest
from django.db import connection

from games.lib import database
from rooms.sockets import precedence, threads

pytestmark = pytest.mark.django_db(transaction=True)


@pytest.fixture(autouse=True)
def own_precedence(monkeypatch):
    monkeypatch.setattr(threads, "precedence", precedence.Precedence())
    monkeypatch.setattr(precedence, "MOVE_SECONDS", 60)
    monkeypatch.setattr(precedence, "MOST_PAUSE_SECONDS", 60)


def order_of_work(move_seconds):
    """A room is read during a move, which ends once that is done or after so many seconds."""
    order, was_read = [], threading.Event()

    def query(name):
        with connection.cursor() as cursor:
            cursor.execute("SELECT 1")
        database.release()
        order.append(name)

    def move():
        was_read.wait(move_seconds)
        query("move")

    def read():
        query("room")
        was_read.set()

    async def scene():
        await asyncio.gather(threads.for_moves.run(move), threads.for_rooms.run(read))

    asyncio.run(scene())
    return order


def test_other_work_pauses_for_a_move():
    assert order_of_work(move_seconds=0.3) == ["move", "room"]


@pytest.mark.parametrize("bound", ["MOVE_SECONDS", "MOST_PAUSE_SECONDS"])
def test_moves_that_go_on_and_on_do_not_stop_other_work(bound, monkeypatch):
    monkeypatch.setattr(precedence, bound, 0.01)

    assert order_of_work(move_seconds=30) == ["room", "move"]


@pytest.mark.parametrize(("bound", "move_seconds"), [(60, 0.05), (0.01, 60)])
def test_the_loops_work_waits_for_a_move_unless_that_is_held_up(bound, move_seconds, monkeypatch):
    monkeypatch.setattr(precedence, "MOVE_SECONDS", bound)

    async def scene():
        threads.precedence.give_to(move := asyncio.create_task(asyncio.sleep(move_seconds)))
        await threads.precedence.let_moves_pass()
        return move.done()

    assert asyncio.run(scene()) == (move_seconds < bound)
