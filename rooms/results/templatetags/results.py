"""For a finished game's buttons. They never wait for the review, so none changes under a finger."""

from django import template

from games.bots.strength import level_for
from games.engine.levels import LEVELS, Level
from games.play.earnings import counts_as_played, shortfall
from games.rules.sides import Side
from rooms.display.snapshot import Snapshot
from rooms.results.moments import has_summary

register = template.Library()
register.filter(has_summary)


@register.simple_tag
def next_bot(snapshot: Snapshot, side: Side | None) -> Level | None:
    """One up after a fair win over a bot; one down after a loss to a bot that is too strong."""
    game = snapshot.live.game
    if not (side and game.winner and game.bot_side and counts_as_played(game)):
        return None
    if (played := snapshot.seats[side.other].bot_level) is None:
        return None
    if game.winner is side:
        return None if shortfall(game, side) else LEVELS.get(played + 1)
    suited = level_for(snapshot.seats[side], game.rules.board)
    return LEVELS[played - 1] if suited.number < played else None
