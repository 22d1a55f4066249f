from django.db import models


class WorkerLane(models.Model):
    """When a lane last came round to its chores, which it does between any two rows of work."""

    name = models.CharField(max_length=16, primary_key=True)
    worked_at = models.DateTimeField()

    def __str__(self) -> str:
        return self.name
