"""What players have done. The puzzles themselves are files: see `collection`.

A player's rows are written only under their row lock.
"""

from django.db import models
from django.utils import timezone

from games.models import Seat
from games.players.models import Player


class PuzzleRating(models.Model):
    """All that picking a player's next puzzle on one board has to read."""

    player = models.ForeignKey(
        Player, on_delete=models.CASCADE, related_name="puzzle_ratings", db_index=False
    )
    board = models.CharField(max_length=32)
    mu = models.FloatField(help_text="The rating, before rounding.")
    sigma = models.FloatField(help_text="Its uncertainty.")
    rated = models.PositiveIntegerField(default=0, help_text="The attempts that moved it.")
    solved = models.PositiveIntegerField(default=0, help_text="The attempts that are solved.")
    seen = models.BinaryField(default=b"", help_text="A bit for each puzzle; see `picker`.")
    edition = models.CharField(max_length=16, blank=True, help_text="Of the puzzles in `seen`.")
    used_at = models.DateTimeField(default=timezone.now)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["player", "board"], name="one_puzzle_rating_a_board")
        ]

    def __str__(self) -> str:
        return f"{self.value} at {self.board} puzzles"

    @property
    def value(self) -> int:
        return round(self.mu)


class Outcome(models.TextChoices):
    FOUND = "found"
    HINTED = "hinted", "Found after a hint"
    MISSED = "missed", "A wrong move, or the solution was shown"
    UNRATED = "unrated", "After a move that was called neither right nor wrong"


class Attempt(models.Model):
    """How a player's first attempt at a shipped puzzle went, and whether they ever solved it."""

    player = models.ForeignKey(
        Player, on_delete=models.CASCADE, related_name="puzzle_attempts", db_index=False
    )
    puzzle = models.CharField(max_length=32)
    board = models.CharField(max_length=32)
    puzzle_rating = models.IntegerField(help_text="As it then was, to rate again after a merge.")
    outcome = models.CharField(
        max_length=8, choices=Outcome, blank=True, help_text="Empty while it is going on."
    )
    change = models.IntegerField(default=0, help_text="What it did to the player's rating.")
    press = models.CharField(max_length=64, blank=True, help_text="Of the request that ended it.")
    hinted = models.BooleanField(default=False)
    shown = models.BooleanField(default=False, help_text="The solution was asked for.")
    shown_on = models.DateField(null=True, blank=True, help_text="When it last was, in UTC.")
    unjudged = models.TextField(
        blank=True,
        default="",
        db_default="",
        help_text="Its first line that left the solution, before the engine's verdict.",
    )
    solved = models.BooleanField(default=False, help_text="At any try, before it was shown.")
    made_at = models.DateTimeField(default=timezone.now)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["player", "puzzle"], name="one_attempt_a_puzzle")
        ]

    def __str__(self) -> str:
        return f"Attempt at puzzle {self.puzzle}"


class DailySolve(models.Model):
    player = models.ForeignKey(
        Player, on_delete=models.CASCADE, related_name="daily_solves", db_index=False
    )
    day = models.DateField(help_text="The puzzle's, in UTC.")
    own_day = models.DateField(help_text="The player's date when they solved it.")
    streak = models.PositiveIntegerField(default=1, help_text="Up to and including this one.")

    class Meta:
        constraints = [models.UniqueConstraint(fields=["player", "day"], name="one_solve_a_day")]

    def __str__(self) -> str:
        return f"Daily puzzle of {self.day}"


class Mistake(models.Model):
    """A clear error in a reviewed game. It is the seat's, so a merge has nothing to move."""

    seat = models.ForeignKey(Seat, on_delete=models.CASCADE, related_name="+", db_index=False)
    ply = models.PositiveIntegerField(help_text="1 for a game's first move.")
    shown_at = models.DateTimeField(null=True, blank=True, help_text="When its solution last was.")
    solved_at = models.DateTimeField(null=True, blank=True)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["seat", "ply"], name="one_mistake_a_ply")]

    def __str__(self) -> str:
        return f"Mistake at ply {self.ply}"

    def get_absolute_url(self) -> str:
        return f"/puzzles/mistakes/{self.seat.game.public_id}/{self.ply}/"


class SearchedSeat(models.Model):
    """A seat whose review has been read for mistakes, whether or not it had any."""

    seat = models.OneToOneField(
        Seat, primary_key=True, on_delete=models.CASCADE, related_name="searched"
    )
    edition = models.PositiveSmallIntegerField(
        db_default=1, help_text="Of the verdicts that it was read by."
    )

    def __str__(self) -> str:
        return f"Searched seat {self.pk}"
