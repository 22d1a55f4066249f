"""The ways a game ends other than on the board or by agreement."""

from games.lib.forms import whole_number
from games.lib.refusals import Conflict
from games.models import Game, Reason, Result, Seat
from games.play import table
from games.play.live import LiveGame


def resign(game_id: int, player_id: int | None, turn: str = "") -> LiveGame:
    """Lose the game; or call it off, if a side has yet to move. `turn` is what the player saw."""
    with table.holding(game_id, player_id) as live:
        side = table.player_in_play(live, player_id)
        if live.game.can_be_called_off:
            table.finish(live, Result.ABORTED, Reason.CALLED_OFF)
        elif _could_be_called_off_at(live.game, turn):
            raise Conflict("resign-would-lose")
        else:
            table.finish(live, Result(side.other), Reason.RESIGNATION)
        table.save(live)
    return live


def claim(game_id: int, player_id: int, *, as_draw: bool) -> LiveGame:
    """End a game that the opponent has left. The caller has checked that they are gone."""
    with table.holding(game_id, player_id) as live:
        side = table.player_in_play(live, player_id)
        if live.game.can_be_called_off:
            reason = Reason.NO_FIRST_MOVE if live.game.first_move_seconds else Reason.LEFT
            table.finish(live, Result.ABORTED, reason)
        else:
            table.finish(live, Result.DRAW if as_draw else Result(side), Reason.LEFT)
        table.save(live)
    return live


def abort(game_id: int, reason: Reason) -> LiveGame:
    """End a waiting or running game so that it counts for nothing."""
    return adjudicate(game_id, Result.ABORTED, reason)


def adjudicate(game_id: int, result: Result, reason: Reason) -> LiveGame:
    """End a game with the result that someone in charge of it has chosen."""
    with table.holding(game_id) as live:
        if live.game.is_over:
            raise Conflict("game-over")
        table.finish(live, result, reason)
        table.save(live)
    return live


def forfeit(game_id: int, player_id: int, reason: Reason) -> LiveGame:
    """Take a player out of a game. The opponent wins, unless it had hardly begun: then it is
    aborted. `reason` is `MODERATOR` for a ban, or `LEFT` for someone who chose to go, and so
    resigns."""
    banned = reason in (Reason.MODERATOR, Reason.REMOVED)
    with table.holding(game_id) as live:
        game, side = live.game, table.seat_of(live, player_id)
        if game.is_over:
            raise Conflict("game-over")
        if game.one_device or game.can_be_called_off:
            table.finish(live, Result.ABORTED, Reason.REMOVED if banned else reason)
        else:
            table.require_in_time(live)
            table.finish(live, Result(side.other), Reason.REMOVED if banned else Reason.RESIGNATION)
        table.save(live)
    return live


def correct(game_id: int, result: Result, reason: Reason) -> LiveGame:
    """Give an event's finished game another result.

    It is settled again, so that records and trophies follow. Ratings could not.
    """
    with table.holding(game_id) as live:
        game = live.game
        if game.rated or not game.is_over:
            raise Conflict("result-not-correctable")
        game.result, game.reason = result, reason
        game.settled_at, game.settle_due_at = None, live.now
        table.save(live)
    return live


def expire(game_id: int) -> bool:
    """Judge a game whose deadline seems to have passed. False means that it is too soon to tell."""
    with table.holding(game_id) as live:
        if live.too_soon_to_tell:
            return False
        if not table.end_if_overdue(live):
            table.save(live)
    return True


def mark_settled(game_id: int) -> LiveGame:
    with table.holding(game_id) as live:
        live.game.settle_due_at, live.game.settled_at = None, live.now
        Seat.objects.filter(game_id=game_id).update(current=False)
        table.save(live)
    return live


def show_again(game_id: int) -> LiveGame:
    """Give a game a new version, for open pages, when a name in its result changes."""
    with table.holding(game_id) as live:
        table.save(live)
    return live


def _could_be_called_off_at(game: Game, turn: str) -> bool:
    seen = whole_number(turn.partition("-")[2], digits=9)
    if seen is None or seen == game.turn or game.binding or game.under_way:
        return False
    return game.own_plies - game.moves.filter(turn__gte=seen).count() < 2
