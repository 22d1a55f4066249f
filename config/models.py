from django.db import models


class WorkerLane(models.Model):
    """When a lane last came round to its chores, which it does between any two rows of work."""

    name = models.CharField(max_length=16, primary_key=True)
    worked_at = models.DateTimeField()

    def __str__(self) -> str:
        return self.name


class Day(models.Model):
    """A day's totals, kept so that the admin's first page counts nothing."""

    date = models.DateField(primary_key=True, help_text="In UTC.")
    people = models.PositiveIntegerField(default=0, help_text="Who were in those games.")
    games = models.PositiveIntegerField(default=0, help_text="That began on it.")

    class Meta:
        default_permissions = ()

    def __str__(self) -> str:
        return str(self.date)
