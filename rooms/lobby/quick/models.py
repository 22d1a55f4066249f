from django.db import models

from games.players.models import Player
from rooms.models import Room


class Ticket(models.Model):
    """A place in a pool. A player holds at most one, and gives it up on meeting a person."""

    player = models.OneToOneField(Player, on_delete=models.CASCADE, related_name="+")
    pool = models.CharField(max_length=48, help_text="A variant and a clock, around a colon.")
    joined_at = models.DateTimeField()
    present_until = models.DateTimeField(help_text="Each visit renews it. Later, nobody is there.")
    people_only = models.BooleanField(default=False, help_text="No bot takes the seat.")
    room = models.ForeignKey(
        Room,
        null=True,
        blank=True,
        on_delete=models.CASCADE,
        related_name="+",
        help_text="Where they play the bot that filled in.",
    )
    closed_for = models.BigIntegerField(
        default=0, db_default=0, help_text="The id of a game in which they want no more offers."
    )
    # With no constraint, a ticket can be dropped without locking the one that points at it.
    partner = models.ForeignKey(
        "self",
        null=True,
        blank=True,
        on_delete=models.DO_NOTHING,
        db_constraint=False,
        related_name="+",
        help_text="An offer is two tickets that point at each other.",
    )
    offer_until = models.DateTimeField(null=True, blank=True, help_text="The latest offer's end.")
    accepted = models.BooleanField(default=False, db_default=False)
    missed = models.PositiveSmallIntegerField(
        default=0, db_default=0, help_text="Offers that ran out unanswered."
    )

    def __str__(self) -> str:
        return f"Ticket for {self.pool}"
