from django.contrib.postgres.fields import ArrayField
from django.db import models

from games.models import Game
from games.players.models import Player


class HalfCapture(models.Model):
    """The hops that a bot has sent so far. It is no move, and nobody else sees it."""

    game = models.OneToOneField(Game, primary_key=True, on_delete=models.CASCADE, related_name="+")
    turn = models.PositiveIntegerField(help_text="It means nothing on any other.")
    squares = ArrayField(models.PositiveSmallIntegerField())

    def __str__(self) -> str:
        return f"Half a capture in game {self.game_id}"


class Line(models.Model):
    """An open stream, for the other web processes to count. `rooms.api.lines` writes it."""

    id = models.UUIDField(primary_key=True)
    bot = models.ForeignKey(Player, on_delete=models.CASCADE, related_name="+")
    game = models.ForeignKey(
        Game, null=True, on_delete=models.CASCADE, related_name="+", help_text="Empty for events."
    )
    process = models.UUIDField(null=True, help_text="Empty once that process has cut it off.")

    def __str__(self) -> str:
        return f"Stream of player {self.bot_id}"
