from django.db import models
from django.db.models import Q

from games.lib.slices import SlicedWork
from games.models import Game


class Review(SlicedWork):
    game = models.OneToOneField(Game, on_delete=models.CASCADE, related_name="review")
    findings = models.JSONField(default=list, help_text="One for each ply that is done.")
    turn_seconds = models.FloatField(
        default=0, db_default=0, help_text="Work done since it last came to the front of the queue."
    )

    class Meta:
        indexes = [
            # Read by the worker's queue of reviews.
            models.Index(fields=["due_at"], condition=Q(due_at__isnull=False), name="review_due_at")
        ]

    def __str__(self) -> str:
        return f"Review of game {self.game_id}"
