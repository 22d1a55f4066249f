from django.db import models
from django.db.models import Q
from django.db.models.functions import Now


class Search(models.Model):
    """The engine's work on one position: its place in the queue, and then the cached answer."""

    key = models.CharField(primary_key=True, max_length=32, help_text="A digest of the question.")
    question = models.JSONField(help_text="The rule set, the position and its draw counts.")
    answer = models.JSONField(default=dict)
    rounds_left = models.PositiveSmallIntegerField()
    tables = models.PositiveSmallIntegerField(
        default=0, help_text="The pieces that the endgame tables covered at the time."
    )
    due_at = models.DateTimeField(null=True, blank=True)
    created_at = models.DateTimeField(db_default=Now())

    class Meta:
        verbose_name_plural = "searches"
        indexes = [
            # Read by the worker's queue of searches.
            models.Index(fields=["due_at"], condition=Q(due_at__isnull=False), name="search_due_at")
        ]

    def __str__(self) -> str:
        return f"Search {self.key}"


class Asker(models.Model):
    """An open page, and the one search that it waits for. It names no player."""

    token = models.CharField(primary_key=True, max_length=32, help_text="Made up by the page.")
    serial = models.PositiveIntegerField(help_text="Rises with each of the page's questions.")
    key = models.CharField(max_length=32, blank=True, help_text="Of the search, if there is one.")
    seen_at = models.DateTimeField()

    def __str__(self) -> str:
        return f"Asker {self.token}"
