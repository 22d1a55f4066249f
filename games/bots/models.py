from django.db import models
from django.db.models import Q
from django.utils import timezone

from games.models import Game


class Hint(models.Model):
    """The engine's move for one turn of a game against a bot."""

    game = models.ForeignKey(Game, on_delete=models.CASCADE, related_name="+", db_index=False)
    turn = models.PositiveIntegerField()
    move = models.TextField(blank=True, help_text="A full path; empty until it has been found.")
    due_at = models.DateTimeField(null=True, blank=True)
    created_at = models.DateTimeField(default=timezone.now)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["game", "turn"], name="one_hint_a_turn")]
        indexes = [
            # Read by the worker's queue of hints.
            models.Index(fields=["due_at"], condition=Q(due_at__isnull=False), name="hint_due_at")
        ]

    def __str__(self) -> str:
        return f"Hint for turn {self.turn}"
