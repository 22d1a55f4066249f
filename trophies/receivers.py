from typing import Any

from django.dispatch import receiver

from games.models import Game
from games.play.settlement import seated_players
from games.players.models import Player
from games.signals import game_finished, progress_made
from trophies import ledger, tallies
from trophies.feats import facts_of
from trophies.models import Fact


@receiver(game_finished)
def award_trophies(game: Game, **_: Any) -> None:
    players = seated_players(game)
    recorded = {fact.player_id: fact for fact in Fact.objects.filter(game=game)}
    facts = {fact.player_id: fact for fact in facts_of(game, players)}
    for player in dict.fromkeys(players.values()):
        old, new = recorded.get(player.pk), facts.get(player.pk)
        # A game that is given its result back belongs before those played since.
        later = player.facts.filter(finished_at__gt=game.finished_at)
        if game.binding and (old or (new and later.exists())):
            ledger.replace(player, old, new)
        elif new and not old:
            ledger.record(new)


@receiver(progress_made)
def award_learning_trophies(player: Player, **_: Any) -> None:
    ledger.record_learning(player, tallies.of_learning(player))
