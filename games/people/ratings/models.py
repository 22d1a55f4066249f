from django.db import models

from games.models import SIDE_CHOICES, Game
from games.players.models import Player


class Rating(models.Model):
    """A player's strength on one board. Written only under the player's row lock."""

    player = models.ForeignKey(
        Player, on_delete=models.CASCADE, related_name="ratings", db_index=False
    )
    board = models.CharField(max_length=32)
    mu = models.FloatField(help_text="The rating, before rounding.")
    sigma = models.FloatField(help_text="Its uncertainty.")
    games = models.PositiveIntegerField(default=0)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["player", "board"], name="one_rating_a_board")
        ]
        # Read by the leaderboards.
        indexes = [models.Index(fields=["board", "-mu"], name="rating_ranking")]

    def __str__(self) -> str:
        return f"{self.mu:.0f} at {self.board}"


class RatingChange(models.Model):
    """What one game did to one rating, with enough of the opponent to work it out again."""

    game = models.ForeignKey(
        Game, on_delete=models.CASCADE, related_name="rating_changes", db_index=False
    )
    side = models.CharField(max_length=6, choices=SIDE_CHOICES)
    player = models.ForeignKey(
        Player, on_delete=models.CASCADE, related_name="rating_changes", db_index=False
    )
    board = models.CharField(max_length=32)
    score = models.FloatField(help_text="1 for a win, 0.5 for a draw, 0 for a loss.")
    opponent_mu = models.FloatField()
    opponent_sigma = models.FloatField()
    before = models.IntegerField()
    after = models.IntegerField()
    played_at = models.DateTimeField()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["game", "side"], name="one_change_a_side")]
        # Read by the profile's chart.
        indexes = [models.Index(fields=["player", "board", "-played_at"], name="rating_history")]

    def __str__(self) -> str:
        return f"{self.before} to {self.after}"

    @property
    def gain(self) -> int:
        return self.after - self.before
