from django.db import models
from django.utils import timezone

from games.players.models import Player
from rooms.chat import phrases
from rooms.models import Room

MAX_MESSAGE_LENGTH = 300
MAX_KEY_LENGTH = 36


class Message(models.Model):
    room = models.ForeignKey(
        Room, on_delete=models.CASCADE, related_name="messages", db_index=False
    )
    author = models.ForeignKey(Player, on_delete=models.CASCADE, related_name="messages")
    text = models.TextField(help_text="As it is shown, after the profanity filter.")
    phrase = models.CharField(
        max_length=16,
        blank=True,
        default="",
        db_default="",
        help_text="A set phrase's code, shown for the text.",
    )
    typed = models.CharField(max_length=MAX_MESSAGE_LENGTH, help_text="For moderators only.")
    hidden = models.BooleanField(default=False, help_text="By a moderator.")
    key = models.CharField(
        max_length=MAX_KEY_LENGTH,
        blank=True,
        db_default="",
        help_text="Chosen by the sender, so that a message sent again is stored once.",
    )
    created_at = models.DateTimeField(default=timezone.now)

    class Meta:
        indexes = [
            # Read by the chat partial, which shows a room's latest messages.
            models.Index(fields=["room", "-id"], name="message_room_latest")
        ]

    def __str__(self) -> str:
        return f"Message {self.pk}"

    @property
    def words(self) -> str:
        return phrases.in_words(self.phrase) or self.text
