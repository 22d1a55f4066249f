"""What a settled game did for one of its players."""

from typing import NamedTuple

from games.models import Game
from games.people.ratings.models import RatingChange
from games.players.models import Player
from trophies.cabinet import Cabinet, Card


class Progress(NamedTuple):
    rating: RatingChange | None
    earned: list[Card]
    """By this game, the finest first."""
    nearest: Card | None


def progress_of(game: Game, player: Player) -> Progress:
    whole = Cabinet(player).whole()
    finest = whole.finest(len(whole.cards))
    return Progress(
        game.rating_changes.filter(player=player).first() if game.rated else None,
        [card for card in finest if card.award and card.award.game_id == game.pk],
        None if game.has_program else next(iter(whole.within_reach(1)), None),
    )
