"""A challenge has no table: it is a waiting `Room` whose free seat is `kept_for` someone."""

from django.db import models

from games.players.models import Player


class KnownOnly(models.Model):
    """A player who takes challenges only from people they have played."""

    player = models.OneToOneField(
        Player, primary_key=True, on_delete=models.CASCADE, related_name="+"
    )

    def __str__(self) -> str:
        return f"Player {self.player_id} takes no challenge from a stranger"
