"""Giving an event's finished game another result."""

from games.lib.refusals import Conflict
from games.models import Reason, Result
from games.play import table
from games.play.live import LiveGame


def correct(game_id: int, result: Result, reason: Reason) -> LiveGame:
    """The game is settled again, so that records and trophies follow. Ratings could not."""
    with table.holding(game_id) as live:
        game = live.game
        if game.rated or not game.is_over:
            raise Conflict("result-not-correctable")
        game.result, game.reason = result, reason
        game.settled_at, game.settle_due_at = None, live.now
        table.save(live)
    return live
