from django.db import models

from games.players.models import Player


class Progress(models.Model):
    """How far a player has come in one lesson. It changes under their lock, and never goes back."""

    player = models.ForeignKey(
        Player, on_delete=models.CASCADE, related_name="lessons", db_index=False
    )
    lesson = models.CharField(max_length=64, help_text="The name of its file.")
    steps = models.PositiveSmallIntegerField(default=0, help_text="How many are done.")
    finished_at = models.DateTimeField(null=True, blank=True)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["player", "lesson"], name="one_progress_a_lesson")
        ]

    def __str__(self) -> str:
        return f"{self.lesson}: {self.steps} steps"
