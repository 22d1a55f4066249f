"""How an event is changed: under its row lock, which is taken before any room's."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from datetime import timedelta

from django.db import transaction
from django.db.models import F
from django.db.models.functions import Now
from django.utils import timezone

from games.lib import broadcast
from games.lib.refusals import Conflict
from games.players.models import Player
from rooms.events.models import Event, Reminder

GATHERING = timedelta(milliseconds=150)
"""Results that come this close together are taken in at one look."""


def event_group(event_id: int) -> str:
    return f"event.{event_id}"


@contextmanager
def holding(event_id: int) -> Iterator[Event]:
    with transaction.atomic():
        yield Event.objects.select_for_update(no_key=True).get(pk=event_id)


def require_open(event: Event) -> None:
    if event.ending:
        raise Conflict("event-over")


def save(event: Event) -> None:
    """Store a held event, and have every open page shown it after the commit."""
    event.version += 1
    event.changed_at = timezone.now()
    event.save()
    if event.next_round_at:
        Reminder.objects.create(event=event, due_at=event.next_round_at)
    broadcast.send_on_commit(event_group(event.pk), {"type": "event.changed"})


def outdate(player: Player) -> None:
    """Have all of a player's events shown afresh, finished ones too. The caller holds them."""
    keys = list(player.entries.values_list("event").union(player.organised_events.values("pk")))
    Event.objects.filter(pk__in=[pk for (pk,) in keys]).update(version=F("version") + 1)
    for (pk,) in keys:
        broadcast.send_on_commit(event_group(pk), {"type": "event.changed"})


def remind(event_ids: Iterable[int]) -> None:
    """Have the worker bring these events up to date. It waits for no event's lock."""
    Reminder.objects.bulk_create(
        Reminder(event_id=pk, due_at=Now() + GATHERING) for pk in event_ids
    )
