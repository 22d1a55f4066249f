"""What follows a game's end: ratings and trophies, exactly once."""

from games import play
from games.due import work_on_next
from games.models import Game
from games.signals import game_finished


def settle_next_game() -> bool:
    return work_on_next(Game, "settle_due_at", settle)


def settle(game: Game) -> None:
    """Run under the game's lock, in the transaction that also marks it settled."""
    game_finished.send(Game, game=game)
    play.mark_settled(game.pk)
