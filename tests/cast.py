"""The people, games and readings that tests of every folder share."""

import html
import random
import re
import time
from datetime import timedelta

from django.db.models import F
from django.test import Client

from games import play
from games.models import Game
from games.play.live import read
from games.players.identity import GUEST_KEY
from games.players.models import Player
from games.rules.clocks import parse_clock
from games.rules.fen import parse_fen
from games.rules.rulesets import rule_set
from games.rules.sides import FIRST, SECOND
from rooms.play.seats import open_room


def guest(name="Ann", **fields):
    return Player.objects.create(name=name, **fields)


def client_of(player):
    """A test client that holds this guest's cookie."""
    client = Client()
    session = client.session
    session[GUEST_KEY] = player.pk
    session.save()
    return client


def terms(
    variant="american", clock="none", fen=None, free_capture=False, jumps="forced", **options
):
    rules = rule_set(variant, free_capture, jumps)
    return play.Terms(rules, parse_clock(clock), parse_fen(rules, fen) if fen else None, **options)


def new_game(first, second, **options):
    """A running game with no room. `options` are those of `terms`."""
    return play.create(terms(**options), {FIRST: first, SECOND: second}).game


def new_room(first, second=None, *, public=False, **options):
    """A room that `first` hosts, or nobody if the two are `strangers`."""
    seats = {FIRST: first} | ({SECOND: second} if second else {})
    host = None if options.get("strangers") else first
    return open_room(terms(**options), seats, host=host, public=public)


def play_moves(game, paths):
    """Play space-separated paths, each by the side to move, and give the game as it then is."""
    live = read(game.pk)
    for path in paths.split():
        live = play.move(game.pk, live.players[live.to_move], live.game.turn_token, path)
    return live.game


def play_at_random(game, plies=10_000, seed=1):
    chance, live = random.Random(seed), read(game.pk)
    for _ in range(plies):
        if live.game.is_over:
            break
        path = str(chance.choice(live.state.legal))
        live = play.move(game.pk, live.players[live.to_move], live.game.turn_token, path)
    return live.game


def let_time_pass(game, **duration):
    """Make the present turn older, as if nobody had moved for that long."""
    passed = timedelta(**duration)
    Game.objects.filter(pk=game.pk).update(
        turn_started_at=F("turn_started_at") - passed, deadline_at=F("deadline_at") - passed
    )


def board_in(text):
    """The `data-` attributes of the `#board` in some HTML, without that prefix; None if none."""
    tag = re.search(r'<[^<>]*\sid="board"[^<>]*>', text)
    pairs = re.findall(r'\sdata-([\w-]+)="([^"]*)"', tag[0]) if tag else None
    return pairs and {name: html.unescape(value) for name, value in pairs}


def next_board(socket, timeout=10, **wanted):
    """Read a socket until a board with these attributes arrives, and give its attributes."""
    while True:
        board = board_in(socket.recv(timeout=timeout))
        if board and all(board.get(name) == str(value) for name, value in wanted.items()):
            return board


def next_text(socket, wanted, timeout=10):
    """Read a socket until a message holds this text, and give that message."""
    while wanted not in (message := socket.recv(timeout=timeout)):
        pass
    return message


def eventually(check, seconds=20):
    """Wait until `check()` is true, for what another process does in its own time."""
    began = time.monotonic()
    while not check():
        waited = time.monotonic() - began
        assert waited < seconds, f"Still not so after {seconds} s."
        # Asking takes the processor from what is awaited, so a long wait asks less often.
        time.sleep(min(0.05 + waited / 10, 0.2))
