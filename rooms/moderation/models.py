from django.db import models
from django.db.models import Q
from django.utils import timezone

from games.learn.analysis.models import Study
from games.models import Game
from games.players.bans import how_long
from games.players.models import MAX_NAME_LENGTH, Player, Reason, User
from rooms.chat.models import MAX_MESSAGE_LENGTH, Message
from rooms.models import Room


class Report(models.Model):
    """A complaint, with a copy of the names and the chat or study as they then were."""

    class State(models.TextChoices):
        OPEN = "open"
        ACTED = "acted", "Acted on"
        DISMISSED = "dismissed"

    room = models.ForeignKey(
        Room,
        null=True,
        blank=True,
        on_delete=models.PROTECT,
        related_name="reports",
        help_text="Empty if it is about a study.",
    )
    game = models.ForeignKey(
        Game, null=True, blank=True, on_delete=models.PROTECT, related_name="+"
    )
    study = models.ForeignKey(
        Study, null=True, blank=True, on_delete=models.SET_NULL, related_name="reports"
    )
    reporter = models.ForeignKey(
        Player,
        null=True,
        blank=True,
        on_delete=models.PROTECT,
        related_name="reports_made",
        help_text="Empty for a spectator who has given no name.",
    )
    accused = models.ForeignKey(Player, on_delete=models.PROTECT, related_name="reports")
    message = models.ForeignKey(
        Message, null=True, blank=True, on_delete=models.SET_NULL, related_name="+"
    )
    reason = models.CharField(max_length=16, choices=Reason)
    details = models.CharField(max_length=MAX_MESSAGE_LENGTH, blank=True)
    created_at = models.DateTimeField(default=timezone.now)

    reporter_name = models.CharField(max_length=MAX_NAME_LENGTH)
    accused_name = models.CharField(max_length=MAX_NAME_LENGTH)
    quote = models.CharField(max_length=MAX_MESSAGE_LENGTH, blank=True, help_text="As typed.")
    transcript = models.JSONField(default=list, help_text="The chat around it, as typed.")

    state = models.CharField(max_length=16, choices=State, default=State.OPEN)
    handled_by = models.ForeignKey(
        User, null=True, blank=True, on_delete=models.SET_NULL, related_name="+"
    )
    handled_at = models.DateTimeField(null=True, blank=True)

    class Meta:
        default_permissions = ["view"]
        permissions = [
            ("dismiss_report", "Can dismiss a report"),
            ("close_room", "Can close a room"),
            ("close_event", "Can close an event"),
            ("reset_event_names", "Can reset an event's names"),
            ("abort_game", "Can abort a game"),
            ("hide_message", "Can hide a message"),
            ("hide_study", "Can hide a study"),
            ("restore_study", "Can restore a hidden study"),
        ]
        indexes = [
            # Read by the moderators' queue.
            models.Index(fields=["id"], condition=Q(state="open"), name="report_open")
        ]

    def __str__(self) -> str:
        return f"Report {self.pk}: {self.accused_name}"


class Sanction(models.Model):
    """The record behind `Player.muted_until` and `banned_until`, which are what the site checks."""

    class Kind(models.TextChoices):
        MUTE = "mute"
        BAN = "ban"
        NAME = "name", "Name reset"

    player = models.ForeignKey(Player, on_delete=models.CASCADE, related_name="sanctions")
    kind = models.CharField(max_length=8, choices=Kind)
    until = models.DateTimeField()
    name = models.CharField(
        max_length=MAX_NAME_LENGTH, blank=True, help_text="The name that was taken away."
    )
    reason = models.CharField(max_length=MAX_MESSAGE_LENGTH)
    given_by = models.ForeignKey(User, null=True, on_delete=models.SET_NULL, related_name="+")
    created_at = models.DateTimeField(default=timezone.now)
    undone_by = models.ForeignKey(
        User, null=True, blank=True, on_delete=models.SET_NULL, related_name="+"
    )
    undone_at = models.DateTimeField(null=True, blank=True)

    class Meta:
        default_permissions = ["view"]
        permissions = [
            ("reset_name", "Can reset a name"),
            ("mute_player", "Can mute a player"),
            ("ban_player", "Can ban a player"),
            ("undo_sanction", "Can undo a sanction"),
        ]

    def __str__(self) -> str:
        return f"{self.get_kind_display()} of {self.player}"

    @property
    def in_force(self) -> bool:
        return self.undone_at is None and self.until > timezone.now()

    @property
    def summary(self) -> str:
        if self.in_force:
            return f"In force {how_long(self.until)}"
        return "Undone" if self.undone_at else "Ended"
