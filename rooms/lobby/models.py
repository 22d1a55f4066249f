from django.db import models


class Attendance(models.Model):
    """Who is on one web process. Nothing here is older than a few seconds and still counts."""

    process = models.UUIDField(primary_key=True)
    visitors = models.JSONField(help_text="Pairs of a browser and a player's id; either may be 0.")
    seen_at = models.DateTimeField()

    def __str__(self) -> str:
        return f"Attendance at {self.process}"
