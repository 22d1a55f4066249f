"""A bot account, as a test client and as a program on a running site."""

import json
import time
from contextlib import contextmanager

from django.test import Client

from games.people.programs import bots
from games.people.programs.tokens import digest_of
from rooms.api import moves
from tests.cast import guest
from tests.harness.visitor import Visitor


class Bot:
    def __init__(self, name="Tin Man"):
        self.player, self.token = bots.create(guest("Owner", kind="member"), name)
        self.headers = {"Authorization": f"Bearer {self.token}"}
        self.client = Client(headers=self.headers, enforce_csrf_checks=True)

    def hop(self, game, digits, **options):
        moves.hop(moves.find(digest_of(self.token), game.public_id), digits, **options)

    def ask(self, web, method, path, **options):
        return Visitor(web.url).request(method, f"/api/{path}", headers=self.headers, **options)

    def move(self, web, game, digits):
        return self.ask(web, "POST", f"bot/game/{game.public_id}/move/{digits}")

    @contextmanager
    def stream(self, web, game=None):
        path = f"bot/game/stream/{game.public_id}" if game else "stream/event"
        with self.ask(web, "GET", path, stream=True) as response:
            assert response.status_code == 200, response.text
            assert response.headers["Content-Type"] == "application/x-ndjson"
            yield _lines(response)


def _lines(response, seconds=40):
    give_up_at = time.monotonic() + seconds
    for line in response.iter_lines():
        assert time.monotonic() < give_up_at, "The stream never said what was awaited."
        if line:
            yield json.loads(line)


def until(lines, **wanted):
    return next(line for line in lines if wanted.items() <= line.items())
