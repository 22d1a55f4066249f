"""What every action shares: the lock, the checks on a seat, the one ending and the one write."""

from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from operator import attrgetter

from django.db import transaction

from games.lib import database
from games.lib.refusals import Conflict, Forbidden, Refusal
from games.models import Game, Move, Reason, Result, Status
from games.play import stalls
from games.play.live import LiveGame, lock
from games.players.bans import Banned
from games.rules.fen import format_fen
from games.rules.sides import FIRST, Side
from games.rules.state import State
from games.signals import game_changed, game_written

# These never change. Every other field is written, so a new one is saved without being named here.
_FIXED = {
    *("id", "public_id", "variant", "free_capture", "start_fen", "clock", "strangers", "imported"),
    *("first_move_seconds", "claim_wait", "phrases_only", "listed", "rematch_of_id", "created_at"),
    *("ballot_number", "binding"),
}
_CHANGING = [each.attname for each in Game._meta.concrete_fields if each.attname not in _FIXED]
_MOVE = [each.attname for each in Move._meta.concrete_fields if not each.primary_key]

# Written out, like the read in `games.play.live`: the ORM would triple the cost of a move.
_UPDATE = f"UPDATE games_game SET {', '.join(f'{name} = %s' for name in _CHANGING)} WHERE id = %s"
_INSERT_AND_UPDATE = (
    f"WITH played AS (INSERT INTO games_move ({', '.join(_MOVE)}) "
    f"VALUES ({', '.join(['%s'] * len(_MOVE))})) {_UPDATE}"
)
_game_values = attrgetter(*_CHANGING, "id")
_move_values = attrgetter(*_MOVE)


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
        raise Forbidden("You have no seat in this game.")
    if live.actor_banned_until and live.actor_banned_until > live.now:
        raise Banned(live.actor_banned_until)
    return side


def require_playing(live: LiveGame) -> None:
    if live.game.status == Status.WAITING:
        raise Conflict("The game has not started: a seat is still empty.")
    if live.game.is_over:
        raise Conflict("The game is over.")


def require_in_time(live: LiveGame, grace_ms: int = 0) -> None:
    if end_if_overdue(live, grace_ms):
        raise Conflict("The game is over: time ran out.")


def player_in_play(live: LiveGame, player_id: int | None) -> Side:
    """The side of a seated player in a game that is still going on."""
    side = seat_of(live, player_id)
    require_playing(live)
    require_in_time(live)
    return side


def end_if_overdue(live: LiveGame, grace_ms: int = 0) -> bool:
    deadline = live.deadline()
    if deadline is None or (live.now - deadline[0]).total_seconds() * 1000 < grace_ms:
        return False
    reason = deadline[1]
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
    game.quiet_plies, game.ending_plies = state.quiet_plies, state.ending_plies
    game.turn += 1
    game.turn_started_at, live.excused_ms = live.now, 0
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


def save(live: LiveGame, played: Move | None = None) -> None:
    """Write the game, its due times and any new move in one statement, and announce it after."""
    game = live.game
    game.version += 1
    deadline = live.deadline()
    game.deadline_at = deadline[0] if deadline else None
    # A due time that is already set may be a worker's lease on this very turn.
    game.bot_due_at = (game.bot_due_at or live.now) if _awaits_bot(live) else None
    if played:
        database.run_often(_INSERT_AND_UPDATE, _move_values(played) + _game_values(game))
    else:
        database.run_often(_UPDATE, _game_values(game))
    game_written.send(Game, live=live)
    transaction.on_commit(partial(game_changed.send_robust, Game, live=live))


def _awaits_bot(live: LiveGame) -> bool:
    game = live.game
    if not game.bot_side or game.status != Status.PLAYING:
        return False
    return game.bot_side == live.to_move or game.draw_offer not in ("", game.bot_side)
