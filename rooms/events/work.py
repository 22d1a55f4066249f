from datetime import timedelta

from django.db.models.functions import Now

from games.lib.due import Chore, Queue, work_on_next
from rooms.events import changes
from rooms.events.models import Entrant, Event, Reminder
from rooms.events.play import honours, rounds

WAIT_FOR_A_BUSY_EVENT = timedelta(milliseconds=100)
IDLE_LIMIT = timedelta(days=30)


def advance_next_event() -> bool:
    return work_on_next(Reminder, "due_at", _advance)


def honour_next_entrant() -> bool:
    return work_on_next(Entrant, "honours_due_at", honours.report)


def end_idle_events() -> None:
    idle = Event.objects.filter(ending="", changed_at__lt=Now() - IDLE_LIMIT)
    # A game over days can go on for far longer with no change to its event.
    idle = idle.exclude(pairings__result="")
    for event_id in idle.values_list("pk", flat=True)[:100]:
        with changes.holding(event_id) as event:
            if idle.filter(pk=event_id).exists():
                rounds.finish(event, Event.Ending.IDLE)
                changes.save(event)


def _advance(reminder: Reminder) -> None:
    """The clocks' lane waits for no event, and one look answers all its reminders."""
    free = Event.objects.select_for_update(skip_locked=True, no_key=True)
    event = free.filter(pk=reminder.event_id).first()
    if event is None:
        Reminder.objects.filter(pk=reminder.pk).update(due_at=Now() + WAIT_FOR_A_BUSY_EVENT)
        return
    due = event.reminders.select_for_update(skip_locked=True)
    Reminder.objects.filter(pk__in=list(due.values_list("pk", flat=True))).delete()
    rounds.advance(event)


JOBS = [
    Queue("events", "clock", Reminder, "due_at", advance_next_event),
    Queue("event-honours", "clock", Entrant, "honours_due_at", honour_next_entrant),
    Chore("idle-events", "reviews", timedelta(hours=1), end_idle_events),
]
