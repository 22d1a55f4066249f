"""A game as it stands at one moment of the database's clock, read in one query."""

from dataclasses import dataclass, replace
from datetime import datetime, timedelta

from games.lib import database
from games.models import Game, Reason, Status
from games.play import outages
from games.rules.sides import FIRST, SECOND, Side
from games.rules.state import State

FIRST_MOVE_WITHIN = timedelta(seconds=60)
IDLE_LIMIT = timedelta(days=7)
BINDING_IDLE_LIMIT = timedelta(minutes=10)
"""For a move in an event with no clock, where a whole round waits for it."""
SLOW_IDLE_LIMIT = timedelta(days=14)
"""For the room of a game over days, before the game and after it."""
MILLISECOND = timedelta(milliseconds=1)
NOTICEABLE_WAIT = timedelta(milliseconds=50)
FRESH_FOR = timedelta(milliseconds=250)
"""How long a move that was judged with no lock held has to be stored."""

_FIELDS = [field.attname for field in Game._meta.concrete_fields]

# Building this through the ORM would cost more than the rest of a move. The lock is taken in the
# inner query so that the time is read once it is held.
_SELECT = f"""
    SELECT game.*, statement_timestamp(), clock_timestamp(),
        least(beat.beat_at, (SELECT min(greatest(seen_at, excused_until)) FROM rooms_webprocess)),
        {outages.DOWNTIME_SQL},
        (SELECT spent_ms FROM games_stall
            WHERE game_id = game.id AND turn_started_at = game.turn_started_at),
        one.player_id, other.player_id,
        CASE WHEN one.excused_turn = game.turn THEN one.excused_ms ELSE 0 END,
        CASE WHEN other.excused_turn = game.turn THEN other.excused_ms ELSE 0 END,
        (SELECT banned_until FROM players_player WHERE id = %s),
        EXISTS (SELECT FROM alerts_subscription
            WHERE player_id = ANY (ARRAY[one.player_id, other.player_id]))
    FROM (SELECT {", ".join(_FIELDS)} FROM games_game WHERE id = %s {{lock}}) AS game
    LEFT JOIN games_heartbeat AS beat ON beat.id = 1
    LEFT JOIN games_seat AS one ON one.game_id = game.id AND one.side = 'first'
    LEFT JOIN games_seat AS other ON other.game_id = game.id AND other.side = 'second'
"""
_READ = _SELECT.format(lock="")
_LOCK = _SELECT.format(lock="FOR NO KEY UPDATE")
_LOCK_IF_FREE = _SELECT.format(lock="FOR NO KEY UPDATE NOWAIT")


@dataclass(slots=True)
class LiveGame:
    game: Game
    state: State
    now: datetime
    players: dict[Side, int]
    """The player in each seat that is taken."""
    up_until: datetime
    """Up to when every outage, of the site or of one process, is known, and every move stored."""
    actor_banned_until: datetime | None = None
    actor_id: int | None = None
    takes_alerts: bool = False
    """One of its players does. Read with the game, so that other games' moves pay no query."""
    excuse: tuple[int, int] = (0, 0)
    """The turn that was read, and the ms of it for which its player's web process was away."""

    @property
    def to_move(self) -> Side:
        return self.state.position.turn

    @property
    def clock_running(self) -> bool:
        return self.game.clock_running

    @property
    def charged_from(self) -> datetime:
        turn, excused_ms = self.excuse
        return self.game.turn_started_at + (turn == self.game.turn) * excused_ms * MILLISECOND

    @property
    def elapsed_ms(self) -> int:
        return max(0, (self.now - self.charged_from) // MILLISECOND)

    @property
    def actor_is_to_move(self) -> bool:
        return self.side_of(self.actor_id) is self.to_move

    def forgive_wait(self, turn: int, elapsed_ms: int) -> None:
        """The actor asked this far into that turn, and is not charged for having waited since."""
        if self.actor_is_to_move and self.game.turn == turn:
            self.game.turn_started_at += max(0, self.elapsed_ms - elapsed_ms) * MILLISECOND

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
                due = self.charged_from + self.bank_ms(self.to_move) * MILLISECOND
                return due, Reason.TIME if game.both_have_moved else Reason.NO_FIRST_MOVE
            if game.first_move_seconds and not game.both_have_moved:
                limit = timedelta(seconds=game.first_move_seconds)
                return self.charged_from + limit, Reason.NO_FIRST_MOVE
        idle_limit = BINDING_IDLE_LIMIT if game.binding else IDLE_LIMIT
        return self.charged_from + idle_limit, Reason.EXPIRED

    def overdue(self, grace_ms: int = 0) -> Reason | None:
        deadline = self.deadline()
        return (
            deadline[1] if deadline and self.now >= deadline[0] + grace_ms * MILLISECOND else None
        )

    @property
    def too_soon_to_tell(self) -> bool:
        """The deadline has passed, but the site may have cut its player off just before it."""
        deadline = self.deadline()
        return deadline is not None and self.up_until < deadline[0] <= self.now


def read(game_id: int, actor_id: int | None = None) -> LiveGame:
    """The game as it stands, with any outage already given back to its clock."""
    return _load(_READ, game_id, actor_id)[0]


def lock(game_id: int, actor_id: int | None = None, *, wait: bool = True) -> LiveGame:
    """As `read`, holding the game's row lock until the transaction ends."""
    live, asked_at = _load(_LOCK if wait else _LOCK_IF_FREE, game_id, actor_id)
    if live.now - asked_at > NOTICEABLE_WAIT:
        asked = replace(live, now=asked_at)
        # The query saw every other table as it was before the wait.
        live = read(game_id, actor_id)
        live.forgive_wait(asked.game.turn, asked.elapsed_ms)
    return live


def _load(sql: str, game_id: int, actor_id: int | None) -> tuple[LiveGame, datetime]:
    """The game, and the moment at which it was asked for."""
    row = database.run_often(sql, [actor_id, game_id]).fetchone()
    if row is None:
        raise Game.DoesNotExist(f"There is no game {game_id}.")
    game = Game.from_db("default", _FIELDS, row[: len(_FIELDS)])
    asked_at, now, beat_at, downtime_ms, stalled_at_ms, *people = row[len(_FIELDS) :]
    first, second, first_excused_ms, second_excused_ms, ban, alerts = people
    latest = now + outages.RECONNECT_MS * MILLISECOND
    if downtime_ms is not None:
        owed = max(0, downtime_ms - game.downtime_ms) * MILLISECOND
        game.turn_started_at = min(game.turn_started_at + owed, latest)
        game.downtime_ms = downtime_ms
    if stalled_at_ms is not None:
        game.turn_started_at = max(game.turn_started_at, latest - stalled_at_ms * MILLISECOND)
    players = {side: id_ for side, id_ in ((FIRST, first), (SECOND, second)) if id_ is not None}
    up_until = min(beat_at, now - FRESH_FOR) if beat_at else now
    live = LiveGame(game, game.current_state(), now, players, up_until, ban, actor_id, alerts)
    live.excuse = game.turn, first_excused_ms if live.to_move is FIRST else second_excused_ms
    return live, asked_at
