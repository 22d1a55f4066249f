"""What a moderator does to a room, a game, a message or a report."""

from django.db import transaction
from django.utils import timezone

from games import play
from games.models import Game, Reason
from games.players.refusals import Conflict
from rooms import closing, locking
from rooms.chat.models import Message
from rooms.models import Room
from rooms.moderation.models import Report
from rooms.moderation.rulings import Ruling


def close_room(room: Room, ruling: Ruling) -> None:
    with locking.holding(room.pk):
        # Closing ends the room's sockets, so the notices must leave first.
        members = room.members.filter(removed=False).select_related("player")
        ruling.tell((each.player for each in members), f"A moderator closed room {room.code}")
        closing.close(room.pk, Room.Closure.MODERATOR)
        ruling.log(room, "Closed the room")


def abort_game(game: Game, ruling: Ruling) -> None:
    with transaction.atomic():
        play.abort(game.pk, Reason.MODERATOR)
        seats = game.seats.select_related("player")
        ruling.tell((seat.player for seat in seats), "A moderator aborted your game")
        ruling.log(game, "Aborted the game")


def hide_message(message: Message, ruling: Ruling) -> None:
    with transaction.atomic():
        locking.refresh([message.room_id])
        if not Message.objects.filter(pk=message.pk, hidden=False).update(hidden=True):
            raise Conflict("That message is already hidden.")
        ruling.tell([message.author], "A moderator hid your message")
        ruling.log(message, f"Hid a message by {message.author} in room {message.room}")


def dismiss_report(report: Report, ruling: Ruling) -> None:
    with transaction.atomic():
        if not _handle(report, ruling, Report.State.DISMISSED):
            raise Conflict("That report has already been handled.")
        ruling.log(report, "Dismissed the report")


def mark_acted_on(report: Report, ruling: Ruling) -> None:
    """Take a report off the queue, with any others of the same message, and thank their makers."""
    same = Report.objects.filter(message=report.message_id) if report.message_id else [report]
    with transaction.atomic():
        for each in same:
            if _handle(each, ruling, Report.State.ACTED):
                ruling.log(each, "Acted on the report")
                # What was done, and why, is between the moderator and the accused.
                thanks = Ruling(ruling.by, "Thank you for telling us.")
                thanks.tell([each.reporter], "A moderator acted on your report")


def _handle(report: Report, ruling: Ruling, state: Report.State) -> bool:
    waiting = Report.objects.filter(pk=report.pk, state=Report.State.OPEN)
    return bool(waiting.update(state=state, handled_by=ruling.by, handled_at=timezone.now()))
