from datetime import datetime

from django.contrib.postgres.fields import ArrayField
from django.db import models
from django.db.models import Q
from django.db.models.functions import Now
from django.utils import timezone

from games.lib.refusals import Conflict
from games.models import SIDE_CHOICES, Game
from games.play.live import IDLE_LIMIT
from games.players.models import Player
from rooms import codes


def idle_deadline() -> datetime:
    return timezone.now() + IDLE_LIMIT


class Room(models.Model):
    """A place with a code, where one game follows another. Change it through `rooms.play.locks`."""

    class Closure(models.TextChoices):
        EXPIRED = "expired"
        MODERATOR = "moderator", "Closed by a moderator"
        DECLINED = "declined", "Challenge declined"
        WITHDRAWN = "withdrawn", "Challenge withdrawn"

    code = models.CharField(max_length=codes.LENGTH, unique=True, default=codes.new_code)
    host = models.ForeignKey(
        Player,
        null=True,
        blank=True,
        on_delete=models.SET_NULL,
        related_name="hosted_rooms",
        help_text="Empty for a quick match.",
    )
    game = models.OneToOneField(
        Game, on_delete=models.PROTECT, related_name="+", help_text="The present game."
    )
    games = models.ManyToManyField(Game, related_name="+", help_text="Every game, past or present.")
    kept_for = models.ForeignKey(
        Player,
        null=True,
        blank=True,
        on_delete=models.SET_NULL,
        related_name="+",
        db_index=False,
        help_text="The only one who may take the free seat. Empty once they have.",
    )
    public = models.BooleanField(default=False, help_text="Listed on the watch page.")
    spectators_allowed = models.BooleanField(default=True)
    spectators = models.PositiveIntegerField(default=0, help_text="How many are watching now.")
    rematch_offered_by = models.ForeignKey(
        Player, null=True, blank=True, on_delete=models.SET_NULL, related_name="+"
    )
    rematch_declined_by = models.CharField(max_length=6, choices=SIDE_CHOICES, blank=True)
    closure = models.CharField(max_length=16, choices=Closure, blank=True)
    version = models.PositiveIntegerField(default=0, help_text="Rises with every change.")
    created_at = models.DateTimeField(default=timezone.now)
    expires_at = models.DateTimeField(null=True, blank=True, default=idle_deadline)

    class Meta:
        indexes = [
            # Read by the worker's queue of idle rooms.
            models.Index(
                fields=["expires_at"], condition=Q(expires_at__isnull=False), name="room_expires_at"
            ),
            # Read by every page's header, for the challenges that wait for the visitor.
            models.Index(
                fields=["kept_for"], condition=Q(kept_for__isnull=False), name="room_kept_for"
            ),
            # Read by the watch page.
            models.Index(fields=["game"], condition=Q(public=True, closure=""), name="room_public"),
        ]

    def __str__(self) -> str:
        return self.code

    def get_absolute_url(self) -> str:
        return f"/r/{self.code}/"

    @property
    def is_closed(self) -> bool:
        return bool(self.closure)

    @property
    def why_closed(self) -> Conflict:
        if self.closure == self.Closure.EXPIRED:
            return Conflict("room-expired-over-days" if self.game.is_slow else "room-expired")
        if self.closure == self.Closure.MODERATOR:
            return Conflict("room-closed-by-moderator")
        is_declined = self.closure == self.Closure.DECLINED
        return Conflict("challenge-was-declined" if is_declined else "challenge-was-withdrawn")


class Member(models.Model):
    """Someone who opened or joined a room, with or without a seat."""

    room = models.ForeignKey(Room, on_delete=models.CASCADE, related_name="members", db_index=False)
    player = models.ForeignKey(Player, on_delete=models.CASCADE, related_name="memberships")
    removed = models.BooleanField(default=False, help_text="By the host; they cannot come back.")
    away_since = models.DateTimeField(
        null=True, blank=True, default=timezone.now, help_text="Empty while they are connected."
    )
    has_come = models.BooleanField(
        default=False, db_default=False, help_text="They have had the room open and working."
    )

    class Meta:
        constraints = [models.UniqueConstraint(fields=["room", "player"], name="one_membership")]

    def __str__(self) -> str:
        return f"{self.player} in {self.room}"


class WebProcess(models.Model):
    """A web process that holds sockets. One that stops reporting is swept away with its rows."""

    id = models.UUIDField(primary_key=True)
    seen_at = models.DateTimeField()
    back_at = models.DateTimeField(db_default=Now(), help_text="When it started, or thawed.")
    excused_until = models.DateTimeField(
        null=True, blank=True, help_text="Its players have been given back their time up to this."
    )

    def __str__(self) -> str:
        return str(self.id)


class Presence(models.Model):
    """The sockets that one web process holds in one room."""

    process = models.ForeignKey(WebProcess, on_delete=models.CASCADE, related_name="presences")
    room = models.ForeignKey(Room, on_delete=models.CASCADE, related_name="+")
    player_ids = ArrayField(models.BigIntegerField())
    nameless = models.PositiveIntegerField(help_text="Sockets of visitors who have no player.")

    def __str__(self) -> str:
        return f"Presence in room {self.room_id}"
