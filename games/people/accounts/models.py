from django.contrib.sessions.models import Session
from django.db import models

from games.players.models import Player, User


class Account(models.Model):
    """What the site keeps beside each login."""

    user = models.OneToOneField(User, primary_key=True, on_delete=models.CASCADE)
    # Read for every typed name. Not unique, since `createsuperuser` may make a look-alike.
    skeleton = models.TextField(db_index=True, help_text="Of the username.")
    recovery_hash = models.CharField(max_length=64, blank=True)

    def __str__(self) -> str:
        return str(self.user)


class DeviceLink(models.Model):
    """A link that makes another browser this player. See `games.people.accounts.devices`."""

    player = models.OneToOneField(Player, on_delete=models.CASCADE, related_name="+")
    digest = models.CharField(max_length=64, unique=True, help_text="Of its token.")
    # Checking a constraint could fail a logout. A link that outlives its session is refused.
    session = models.ForeignKey(
        Session, on_delete=models.CASCADE, related_name="+", db_constraint=False
    )
    expires_at = models.DateTimeField()

    def __str__(self) -> str:
        return f"Device link of player {self.player_id}"
