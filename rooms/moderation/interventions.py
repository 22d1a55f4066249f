"""What a moderator does to a room, an event, a game, a message or a study."""

from django.db import transaction

from games import play
from games.learn.analysis import studies
from games.learn.analysis.models import Study
from games.lib.refusals import Conflict
from games.models import Game, Reason
from rooms.chat.models import Message
from rooms.events import changes
from rooms.events.models import PLAIN_TITLE, Event
from rooms.events.play import boards, rounds
from rooms.models import Room
from rooms.moderation import notices, reports
from rooms.moderation.models import Report
from rooms.moderation.rulings import Ruling
from rooms.play import closure, locks


def close_room(room: Room, ruling: Ruling) -> None:
    with locks.holding(room.pk):
        # Closing ends the room's sockets, so the notices must leave first.
        members = room.members.filter(removed=False).select_related("player")
        ruling.tell((each.player for each in members), notices.ROOM_CLOSED, room=room.code)
        closure.close(room.pk, Room.Closure.MODERATOR)
        ruling.log(room, "Closed the room")


def close_event(event: Event, ruling: Ruling) -> None:
    with changes.holding(event.pk) as held:
        if held.ending == Event.Ending.MODERATOR:
            raise Conflict("moderation-event-closed")
        boards.show_rooms_again(held)
        rounds.finish(held, Event.Ending.MODERATOR)
        changes.save(held)
        people = [held.organiser, *(each.player for each in held.entrants.select_related("player"))]
        ruling.tell(filter(None, people), notices.EVENT_CLOSED, event=held.code)
        ruling.log(held, "Closed the event")


def reset_event_names(event: Event, ruling: Ruling) -> None:
    with changes.holding(event.pk) as held:
        renamed = held.entrants.exclude(name="").update(name="")
        if held.title == PLAIN_TITLE and not renamed:
            raise Conflict("moderation-event-plain")
        ruling.tell(filter(None, [held.organiser]), notices.EVENT_NAMES_RESET, event=held.code)
        ruling.log(held, f"Reset the title “{held.title}” and {renamed} of its players’ names")
        held.title = PLAIN_TITLE
        boards.show_rooms_again(held)
        changes.save(held)


def abort_game(game: Game, ruling: Ruling) -> None:
    with transaction.atomic():
        play.abort(game.pk, Reason.MODERATOR)
        seats = game.seats.select_related("player")
        ruling.tell((seat.player for seat in seats), notices.GAME_ABORTED)
        ruling.log(game, "Aborted the game")


def hide_message(message: Message, ruling: Ruling) -> None:
    with transaction.atomic():
        locks.refresh([message.room_id])
        if not Message.objects.filter(pk=message.pk, hidden=False).update(hidden=True):
            raise Conflict("moderation-message-hidden")
        ruling.tell([message.author], notices.MESSAGE_HIDDEN)
        ruling.log(message, f"Hid a message by {message.author} in room {message.room}")
        reports.clear(Report.objects.filter(message=message), ruling)


def hide_study(study: Study, ruling: Ruling) -> None:
    with transaction.atomic():
        if not studies.set_hidden(study, True):
            raise Conflict("moderation-study-hidden")
        ruling.tell([study.owner], notices.STUDY_HIDDEN)
        ruling.log(study, f"Hid a study by {study.owner}")
        reports.clear(Report.objects.filter(study=study), ruling)


def restore_study(study: Study, ruling: Ruling) -> None:
    with transaction.atomic():
        if not studies.set_hidden(study, False):
            raise Conflict("moderation-study-not-hidden")
        ruling.tell([study.owner], notices.STUDY_RESTORED)
        ruling.log(study, f"Restored a study by {study.owner}")
