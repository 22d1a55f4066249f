"""What every action shares: the lock, the checks on a seat, the one ending and the writes."""

from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial

from django.db import transaction

from games.lib import database
from games.lib.refusals import Conflict, Forbidden, Refusal
from games.models import Game, Move, Reason, Result, Status
from games.play import stalls
from games.play.live import FRESH_FOR, LiveGame, lock
from games.players.bans import Banned
from games.rules.fen import format_fen
from games.rules.sides import FIRST, Side
from games.rules.state import State
from games.signals import game_changed, game_written

# These never change. Every other field is written, so a new one is saved without being named here.
_FIXED = {
    *("id", "public_id", "variant", "free_capture", "start_fen", "clock", "strangers", "imported"),
    *("first_move_seconds", "claim_wait", "phrases_only", "listed", "rematch_of_id", "created_at"),
    *("ballot_number", "binding", "jumps"),
}
_CHANGING = [each.attname for each in Game._meta.concrete_fields if each.attname not in _FIXED]

# It waits for no row, and stores nothing if anything that the move was judged by has changed.
# The next turn starts when the game was read, so a late write would charge the opponent.
_MOVE_IF_UNCHANGED = f"""
    WITH unchanged AS (
        SELECT id FROM games_game AS game
        WHERE id = %(id)s AND version = %(version)s - 1 AND clock_timestamp() < %(fresh_until)s
            AND NOT EXISTS (SELECT FROM players_player WHERE id = %(by)s AND banned_until > now())
            AND NOT EXISTS (SELECT FROM games_heartbeat WHERE downtime_ms > %(downtime_ms)s)
            AND NOT EXISTS (SELECT FROM games_stall WHERE game_id = game.id)
            AND NOT EXISTS (SELECT FROM games_seat WHERE game_id = game.id AND side = %(side)s
                AND excused_turn = game.turn AND excused_ms > %(excused_ms)s)
        FOR NO KEY UPDATE SKIP LOCKED
    ), played AS (
        INSERT INTO games_move (game_id, ply, side, path, turn, time_left_ms, played_at)
        SELECT id, %(ply)s, %(side)s, %(path)s, %(turn)s - 1, %(left_ms)s, %(turn_started_at)s
        FROM unchanged
    )
    UPDATE games_game SET {", ".join(f"{name} = %({name})s" for name in _CHANGING)}
    FROM unchanged WHERE games_game.id = unchanged.id
"""


@contextmanager
def holding(game_id: int, actor_id: int | None = None) -> Iterator[LiveGame]:
    """Hold the game's lock for a block.

    A `Refusal` leaves the block only after the commit, so that it cannot roll back a flag that
    was found fallen. A block therefore makes all its checks before it writes.
    """
    refusal = None
    with stalls.watching(game_id) as patient, transaction.atomic():
        try:
            yield lock(game_id, actor_id, wait=patient)
        except Refusal as error:
            refusal = error
    if refusal:
        raise refusal


def seat_of(live: LiveGame, player_id: int | None) -> Side:
    side = live.side_of(player_id)
    if side is None:
        raise Forbidden("game-no-seat")
    if live.actor_banned_until and live.actor_banned_until > live.now:
        raise Banned(live.actor_banned_until)
    return side


def require_playing(live: LiveGame) -> None:
    if live.game.status == Status.WAITING:
        raise Conflict("game-not-started")
    if live.game.is_over:
        raise Conflict("game-over")


def require_in_time(live: LiveGame, grace_ms: int = 0) -> None:
    if end_if_overdue(live, grace_ms):
        raise Conflict("game-over-on-time")


def player_in_play(live: LiveGame, player_id: int | None) -> Side:
    """The side of a seated player in a game that is still going on."""
    side = seat_of(live, player_id)
    require_playing(live)
    require_in_time(live)
    return side


def end_if_overdue(live: LiveGame, grace_ms: int = 0) -> bool:
    reason = live.overdue(grace_ms)
    if reason is None or (live.too_soon_to_tell and not live.actor_is_to_move):
        return False
    is_lost = reason == Reason.TIME or live.game.binding
    finish(live, Result(live.to_move.other) if is_lost else Result.ABORTED, reason)
    save(live)
    return True


def set_bank(live: LiveGame, side: Side, ms: int) -> None:
    if side is FIRST:
        live.game.first_ms = ms
    else:
        live.game.second_ms = ms


def begin_turn(live: LiveGame, state: State, mover: Side | None = None) -> None:
    """Put a new position on the board, which may end the game.

    Offers lapse, except the draw offer of the `mover` whose move this follows.
    """
    game = live.game
    live.state = state
    game.fen = format_fen(state.rules, state.position)
    game.quiet_plies, game.limit_plies = state.quiet_plies, list(state.limit_plies)
    game.turn += 1
    game.turn_started_at = live.now
    game.draw_offer = game.draw_offer if game.draw_offer == mover else ""
    game.takeback_offer = ""
    game.bot_due_at = None
    if outcome := state.outcome:
        finish(live, Result(outcome.winner or Result.DRAW), Reason(outcome.ending))


def finish(live: LiveGame, result: Result, reason: Reason) -> None:
    """Every ending comes through here, so every game is settled."""
    game = live.game
    set_bank(live, live.to_move, live.time_left_ms(live.to_move))
    game.status, game.result, game.reason = Status.OVER, result, reason
    game.draw_offer = game.takeback_offer = ""
    game.finished_at = game.settle_due_at = live.now


def save(live: LiveGame) -> None:
    """Write a game that is held, and announce it after the commit."""
    _advance(live)
    live.game.save(update_fields=_CHANGING)
    game_written.send(Game, live=live)
    _announce(live)


def save_if_unchanged(live: LiveGame, played: Move) -> bool:
    """Write a move and its game, which is not held, in one statement; say whether it was done."""
    _advance(live)
    # psycopg parses a statement afresh each time if it is given more than 50 values.
    values = {name: getattr(live.game, name) for name in ("id", *_CHANGING)} | {
        "fresh_until": live.now + FRESH_FOR,
        "by": live.actor_id,
        "side": played.side,
        "path": played.path,
        "left_ms": played.time_left_ms,
        "excused_ms": live.excuse[1],
    }
    if stored := database.run_often(_MOVE_IF_UNCHANGED, values).rowcount == 1:
        _announce(live)
    return stored


def _advance(live: LiveGame) -> None:
    """Give the game its next version and its due times."""
    game = live.game
    game.version += 1
    deadline = live.deadline()
    game.deadline_at = deadline[0] if deadline else None
    # A due time that is already set may be a worker's lease on this very turn.
    game.bot_due_at = (game.bot_due_at or live.now) if _awaits_bot(live) else None


def _announce(live: LiveGame) -> None:
    transaction.on_commit(partial(game_changed.send_robust, Game, live=live))


def _awaits_bot(live: LiveGame) -> bool:
    game = live.game
    if not game.bot_side or game.status != Status.PLAYING:
        return False
    return game.bot_side == live.to_move or game.draw_offer not in ("", game.bot_side)
