"""A game as it stands at one moment of the database's clock, read in one query."""

from dataclasses import dataclass
from datetime import datetime, timedelta

from django.db import connection

from games import uptime
from games.models import Game, Reason, Status
from games.rules.sides import FIRST, SECOND, Side
from games.rules.state import State

FIRST_MOVE_WITHIN = timedelta(seconds=60)
IDLE_LIMIT = timedelta(days=7)
MILLISECOND = timedelta(milliseconds=1)

_FIELDS = [field.attname for field in Game._meta.concrete_fields]

# Building this through the ORM would cost more than the rest of a move. The lock is taken in the
# inner query so that the time is read once it is held.
_SELECT = f"""
    SELECT game.*, clock_timestamp(), beat.beat_at, {uptime.DOWNTIME_SQL},
        (SELECT player_id FROM games_seat WHERE game_id = game.id AND side = 'first'),
        (SELECT player_id FROM games_seat WHERE game_id = game.id AND side = 'second'),
        (SELECT banned_until FROM players_player WHERE id = %s)
    FROM (SELECT {", ".join(_FIELDS)} FROM games_game WHERE id = %s {{lock}}) AS game
    LEFT JOIN games_heartbeat AS beat ON beat.id = 1
"""
_READ = _SELECT.format(lock="")
_LOCK = _SELECT.format(lock="FOR NO KEY UPDATE")


@dataclass(slots=True)
class LiveGame:
    game: Game
    state: State
    now: datetime
    players: dict[Side, int]
    """The player in each seat that is taken."""
    up_until: datetime
    """The last moment at which the site is known to have been taking moves."""
    actor_banned_until: datetime | None = None

    @property
    def to_move(self) -> Side:
        return self.state.position.turn

    @property
    def clock_running(self) -> bool:
        """Clocks start once each side has moved."""
        game = self.game
        return game.status == Status.PLAYING and game.ply >= 2 and game.time_control.timed

    @property
    def elapsed_ms(self) -> int:
        return max(0, (self.now - self.game.turn_started_at) // MILLISECOND)

    def seat_of(self, player_id: int | None) -> Side | None:
        """A player's seat: the first, if they hold both."""
        return next((side for side in Side if self.players.get(side, 0) == player_id), None)

    def side_of(self, player_id: int | None) -> Side | None:
        """The side that a player acts for. Whoever holds both seats is the side to move."""
        if self.players.get(self.to_move, 0) == player_id:
            return self.to_move
        return self.seat_of(player_id)

    def bank_ms(self, side: Side) -> int:
        """A side's time when the present turn began."""
        return self.game.first_ms if side is FIRST else self.game.second_ms

    def time_left_ms(self, side: Side) -> int:
        if self.clock_running and side is self.to_move:
            return max(0, self.bank_ms(side) - self.elapsed_ms)
        return self.bank_ms(side)

    def deadline(self) -> tuple[datetime, Reason] | None:
        """When the game ends if nobody moves, and why. A bot is never hurried."""
        game = self.game
        if game.status != Status.PLAYING:
            return None
        if game.bot_side != self.to_move:
            if self.clock_running:
                return game.turn_started_at + self.bank_ms(self.to_move) * MILLISECOND, Reason.TIME
            if game.strangers and game.ply < 2:
                return game.turn_started_at + FIRST_MOVE_WITHIN, Reason.NO_FIRST_MOVE
        return game.turn_started_at + IDLE_LIMIT, Reason.EXPIRED


def read(game_id: int) -> LiveGame:
    """The game for showing, with any outage already given back to its clock."""
    return _load(_READ, game_id, None)


def lock(game_id: int, actor_id: int | None = None) -> LiveGame:
    """As `read`, holding the game's row lock until the transaction ends."""
    return _load(_LOCK, game_id, actor_id)


def _load(sql: str, game_id: int, actor_id: int | None) -> LiveGame:
    with connection.cursor() as cursor:
        cursor.execute(sql, [actor_id, game_id])
        row = cursor.fetchone()
    if row is None:
        raise Game.DoesNotExist(f"There is no game {game_id}.")
    *values, now, beat_at, downtime_ms, first, second, banned_until = row
    game = Game.from_db("default", _FIELDS, values)
    if downtime_ms is not None:
        owed = max(0, downtime_ms - game.downtime_ms) * MILLISECOND
        latest = now + uptime.RECONNECT_MS * MILLISECOND
        game.turn_started_at = min(game.turn_started_at + owed, latest)
        game.downtime_ms = downtime_ms
    players = {side: id_ for side, id_ in ((FIRST, first), (SECOND, second)) if id_ is not None}
    return LiveGame(game, game.current_state(), now, players, beat_at or now, banned_until)
