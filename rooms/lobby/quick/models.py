from django.db import models

from games.players.models import Player


class Ticket(models.Model):
    """A place in a pool. A player holds at most one, and gives it up on being seated."""

    player = models.OneToOneField(Player, on_delete=models.CASCADE, related_name="+")
    pool = models.CharField(max_length=48, help_text="A variant and a clock, around a colon.")
    joined_at = models.DateTimeField()
    present_until = models.DateTimeField(help_text="Each visit renews it. Later, nobody is there.")
    people_only = models.BooleanField(default=False, help_text="No bot takes the seat.")

    def __str__(self) -> str:
        return f"Ticket for {self.pool}"
