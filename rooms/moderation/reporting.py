"""Making a report."""

from typing import Any

from games.players.models import Player
from rooms import locking
from rooms.chat.models import Message
from rooms.chat.targets import Target
from rooms.models import Room
from rooms.moderation.models import Report

LINES_KEPT = 20


def report(room: Room, reporter: Player, target: Target, reason: str, details: str = "") -> Report:
    """The same complaint again, while the first still waits, adds nothing to the queue."""
    accused, message = target
    with locking.holding(room.pk):
        return Report.objects.get_or_create(
            room=room,
            reporter=reporter,
            accused=accused,
            quote=message.typed if message else "",
            reason=reason,
            details=details,
            state=Report.State.OPEN,
            defaults={
                "game_id": room.game_id,
                "message": message,
                "reporter_name": reporter.name,
                "accused_name": accused.name,
                "transcript": _transcript(room, target),
            },
        )[0]


def _transcript(room: Room, target: Target) -> list[dict[str, Any]]:
    """The latest lines, the accused's own latest, and those that led up to a reported one."""
    latest = room.messages.select_related("author").order_by("-pk")
    kept = {*latest[:LINES_KEPT], *latest.filter(author=target.player)[:LINES_KEPT]}
    if target.message:
        kept |= set(latest.filter(pk__lte=target.message.pk)[:LINES_KEPT])
    return [_line(message, target) for message in sorted(kept, key=lambda each: each.pk)]


def _line(message: Message, target: Target) -> dict[str, Any]:
    return {
        "at": f"{message.created_at:%Y-%m-%d %H:%M}",
        "name": message.author.name,
        "typed": message.typed,
        "by_accused": message.author_id == target.player.pk,
        "reported": message == target.message,
    }
