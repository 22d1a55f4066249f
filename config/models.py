from django.db import models


class Pulse(models.Model):
    """When a lane last came round to its chores, which it does between any two rows of work."""

    lane = models.CharField(max_length=16, primary_key=True)
    felt_at = models.DateTimeField()

    def __str__(self) -> str:
        return f"Pulse of the {self.lane} lane"
