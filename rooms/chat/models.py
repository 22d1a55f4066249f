from django.db import models
from django.utils import timezone

from games.players.models import Player
from rooms.models import Room

MAX_MESSAGE_LENGTH = 300


class Reason(models.TextChoices):
    """Why someone mutes, blocks or reports."""

    ABUSE = "abuse", "Rude or bullying"
    UNSAFE = "unsafe", "Made me feel unsafe"
    NAME = "name", "Offensive name"
    SPAM = "spam", "Spam"
    CHEATING = "cheating", "Cheating or stalling"
    OTHER = "other", "Something else"


class Message(models.Model):
    room = models.ForeignKey(
        Room, on_delete=models.CASCADE, related_name="messages", db_index=False
    )
    author = models.ForeignKey(Player, on_delete=models.CASCADE, related_name="messages")
    text = models.TextField(help_text="As it is shown, after the profanity filter.")
    typed = models.CharField(max_length=MAX_MESSAGE_LENGTH, help_text="For moderators only.")
    hidden = models.BooleanField(default=False, help_text="By a moderator.")
    created_at = models.DateTimeField(default=timezone.now)

    class Meta:
        indexes = [
            # Read by the chat partial, which shows a room's latest messages.
            models.Index(fields=["room", "-id"], name="message_room_latest")
        ]

    def __str__(self) -> str:
        return f"Message {self.pk}"


class Block(models.Model):
    """One player's wish to hear no more from another."""

    class Kind(models.TextChoices):
        MUTE = "mute", "Muted"
        BLOCK = "block", "Blocked"

    player = models.ForeignKey(Player, on_delete=models.CASCADE, related_name="+", db_index=False)
    target = models.ForeignKey(Player, on_delete=models.CASCADE, related_name="+")
    kind = models.CharField(
        max_length=8,
        choices=Kind,
        default=Kind.BLOCK,
        help_text="Both hide the target's messages. A block also keeps the two from being matched.",
    )
    reason = models.CharField(max_length=16, choices=Reason, blank=True)
    created_at = models.DateTimeField(default=timezone.now)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["player", "target"], name="one_block")]

    def __str__(self) -> str:
        return f"{self.get_kind_display()} by player {self.player_id}"
