from typing import Any

from django.dispatch import receiver

from games.models import Game
from games.people.ratings.belongings import forget_unless_needed
from games.people.ratings.formula import rate_game
from games.play.settlement import seated_players
from games.players.models import Player
from games.signals import game_finished


@receiver(game_finished)
def rate(game: Game, **_: Any) -> None:
    players = seated_players(game)
    rate_game(game, players)
    for player in players.values():
        if player.kind == Player.Kind.FORMER:
            forget_unless_needed(player, settled=game)
