from django.db import models
from django.utils import timezone

from games.players.models import Player


class Token(models.Model):
    """What a bot account signs its requests with. One whose token is revoked has none."""

    bot = models.OneToOneField(Player, primary_key=True, on_delete=models.CASCADE)
    digest = models.CharField(max_length=64, unique=True)
    created_at = models.DateTimeField(default=timezone.now)

    def __str__(self) -> str:
        return f"Token of player {self.bot_id}"
