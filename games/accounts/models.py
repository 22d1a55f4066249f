from django.db import models

from games.players.models import User


class Account(models.Model):
    """What the site keeps beside each login."""

    user = models.OneToOneField(User, primary_key=True, on_delete=models.CASCADE)
    # Read for every typed name. Not unique, since `createsuperuser` may make a look-alike.
    skeleton = models.TextField(db_index=True, help_text="Of the username.")
    recovery_hash = models.CharField(max_length=64, blank=True)

    def __str__(self) -> str:
        return str(self.user)
