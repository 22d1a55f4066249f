"""What a move costs, counted rather than timed."""

import asyncio

import pytest
from django.db import connection
from django.test.signals import template_rendered
from django.test.utils import CaptureQueriesContext

from games import board, play
from rooms.live import broadcast
from rooms.live.audience import Audience, Socket
from rooms.live.updates import read_update
from tests.cast import board_in, guest, new_room, play_at_random


class Recorder(Socket):
    def __init__(self, player):
        self.player_id, self.pushed = player.pk, []

    async def push(self, html):
        self.pushed.append(html)

    async def close(self, code=None):
        raise AssertionError("Nobody here should be put out.")


@pytest.fixture
def renders(monkeypatch):
    """Grows by one for each template, and for each set of boards, that is rendered."""
    seen = []

    def note(template, **_):
        seen.append(template.name)

    def render_boards(live):
        seen.append("boards")
        return board.render_boards(live)

    monkeypatch.setattr(broadcast, "render_boards", render_boards)
    template_rendered.connect(note)
    yield seen
    template_rendered.disconnect(note)


@pytest.mark.parametrize("plies", [0, 30])
def test_a_move_and_its_broadcast_take_two_queries(transactional_db, plies):
    ann, bob = guest("Ann"), guest("Bob")
    game = play_at_random(new_room(ann, bob, clock="5+3").game, plies)
    path = str(game.current_state().legal[0])
    with CaptureQueriesContext(connection) as queries:
        play.move(game.pk, ann.pk, game.turn_token, path)
    assert [query["sql"].split()[0] for query in queries] == ["BEGIN", "SELECT", "WITH", "COMMIT"]


def test_fifty_spectators_cost_the_same_renders_and_queries_as_one(
    ann, bob, renders, monkeypatch, django_capture_on_commit_callbacks
):
    posted, costs = [], []
    monkeypatch.setattr(broadcast.outbox, "post", lambda group, message: posted.append(message))
    for spectators in (1, 50):
        room = new_room(ann, bob)
        people = [ann, bob, *(guest(f"Fan {number}") for number in range(spectators))]
        audience = Audience(room.pk)
        audience.sockets = {Recorder(player) for player in people}
        renders.clear()
        with CaptureQueriesContext(connection) as queries:
            update = read_update(room.pk, [player.pk for player in people])
            asyncio.run(audience.show_update(list(audience.sockets), update))
            with django_capture_on_commit_callbacks(execute=True):
                play.move(room.game_id, ann.pk, room.game.turn_token, "11-15")
        pushed = [posted[-1][key] for key in ("game", "version", "status", "boards")]
        assert asyncio.run(audience.show_board(*pushed))
        assert {board_in(socket.pushed[-1])["ply"] for socket in audience.sockets} == {"1"}
        costs.append((sorted(map(str, renders)), len(queries)))
    assert costs[0] == costs[1]
    assert costs[0][0].count("boards") == 1
