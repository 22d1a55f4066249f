"""Rooms in mid-game, with real players and sessions, written in bulk."""

import random
from datetime import timedelta
from typing import NamedTuple

from django.conf import settings
from django.contrib.sessions.backends.db import SessionStore
from django.contrib.sessions.models import Session
from django.db import connection
from django.utils import timezone
from django.utils.crypto import get_random_string

from games.models import Game, Heartbeat, Move, Seat
from games.players.identity import GUEST_KEY
from games.players.models import Player
from games.rules.fen import format_fen
from games.rules.position import starting_position
from games.rules.rulesets import AMERICAN
from games.rules.sides import Side
from games.rules.state import State
from rooms import codes
from rooms.models import Member, Room

BANK = timedelta(minutes=60)


class Table(NamedTuple):
    code: str
    cookies: tuple[str, str]
    """The first side's, then the second's."""


def guests(count):
    """New guests, each with the cookie of a stored session."""
    players = Player.objects.bulk_create(Player(name=f"Guest {n}") for n in range(count))
    sessions = Session.objects.bulk_create(
        Session(
            session_key=get_random_string(32).lower(),
            session_data=SessionStore().encode({GUEST_KEY: player.pk}),
            expire_date=timezone.now() + timedelta(days=1),
        )
        for player in players
    )
    return players, [f"{settings.SESSION_COOKIE_NAME}={each.session_key}" for each in sessions]


def live_tables(count, seed=1):
    """American games 2 to 30 random plies old, whose clocks are running."""
    chance = random.Random(seed)
    players, cookies = guests(2 * count)
    pairs = list(zip(players[::2], players[1::2], strict=True))
    downtime_ms = Heartbeat.objects.get().downtime_ms
    games = Game.objects.bulk_create(_mid_game(chance, downtime_ms) for _ in range(count))
    Move.objects.bulk_create(
        (
            Move(game=g, ply=n + 1, turn=n, side=list(Side)[n % 2], path=p, played_at=g.started_at)
            for g in games
            for n, p in enumerate(g.path_list)
        ),
        batch_size=5000,
    )
    Seat.objects.bulk_create(
        Seat(game=game, side=side, player=player)
        for game, pair in zip(games, pairs, strict=True)
        for side, player in zip(Side, pair, strict=True)
    )
    taken = set(Room.objects.values_list("code", flat=True))
    free = list({codes.new_code() for _ in range(2 * count + 10)} - taken)
    rooms = Room.objects.bulk_create(Room(game=game, code=free.pop()) for game in games)
    Room.games.through.objects.bulk_create(
        Room.games.through(room=room, game=room.game) for room in rooms
    )
    Member.objects.bulk_create(
        Member(room=room, player=player)
        for room, pair in zip(rooms, pairs, strict=True)
        for player in pair
    )
    with connection.cursor() as cursor:
        cursor.execute("ANALYZE")
    return [Table(room.code, (cookies[2 * n], cookies[2 * n + 1])) for n, room in enumerate(rooms)]


def _mid_game(chance, downtime_ms):
    state, paths = State(AMERICAN, starting_position(AMERICAN)), []
    for _ in range(2 * chance.randint(1, 15)):
        move = chance.choice(state.legal)
        paths.append(str(move))
        state = state.after(move)
        if state.outcome:
            return _mid_game(chance, downtime_ms)
    now, bank_ms = timezone.now(), int(BANK.total_seconds() * 1000)
    return Game(
        variant=AMERICAN.key,
        clock="60+0",
        status="playing",
        fen=format_fen(AMERICAN, state.position),
        paths=" ".join(paths),
        ply=len(paths),
        turn=len(paths),
        quiet_plies=state.quiet_plies,
        first_ms=bank_ms,
        second_ms=bank_ms,
        downtime_ms=downtime_ms,
        started_at=now,
        deadline_at=now + BANK,
    )
