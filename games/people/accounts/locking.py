"""The locks for a change that reaches into all of a player's rows."""

from collections.abc import Iterator
from contextlib import contextmanager

from django.db import transaction

from games.models import Game, Seat
from games.people.accounts.signals import players_locking
from games.players.models import Player


@contextmanager
def holding(*player_ids: int) -> Iterator[dict[int, Player]]:
    """A transaction that holds their rooms, their unsettled games, then the players, read afresh.

    No move, rematch or settlement can then see the change half made.
    """
    with transaction.atomic():
        players_locking.send(Player, player_ids=player_ids)
        seats = Seat.objects.filter(player_id__in=player_ids)
        games = Game.objects.filter(pk__in=seats.values("game_id"), settled_at=None)
        list(games.order_by("pk").select_for_update(no_key=True).values_list("pk"))
        players = Player.objects.filter(pk__in=player_ids).order_by("pk")
        yield {player.pk: player for player in players.select_for_update(no_key=True)}
