from typing import Any

from django.dispatch import receiver

from games.models import Game
from games.players.signals import player_changed
from games.signals import game_finished
from rooms.events import changes
from rooms.events.models import Entrant, Event, Pairing


@receiver(game_finished)
def count_the_result(game: Game, **_: Any) -> None:
    if game.binding:
        changes.remind(Pairing.objects.filter(game=game).values_list("event", flat=True))


@receiver(player_changed)
def show_player_again(player_id: int, **_: Any) -> None:
    entered = Entrant.objects.filter(player_id=player_id, event__ending="")
    organised = Event.objects.filter(organiser=player_id, ending="").values_list("pk", flat=True)
    changes.remind({*entered.values_list("event", flat=True), *organised})
