"""How a room is changed: under its row lock, which is taken before its game's."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager

from django.db import transaction
from django.db.models import F

from rooms import broadcast
from rooms.models import Room, idle_deadline


@contextmanager
def holding(room_id: int) -> Iterator[Room]:
    with transaction.atomic():
        yield Room.objects.select_for_update(no_key=True).get(pk=room_id)


def require_open(room: Room) -> None:
    if room.is_closed:
        raise room.why_closed


def save(room: Room) -> None:
    """Store a held room, and have every open page shown it after the commit."""
    room.version += 1
    room.expires_at = None if room.is_closed else idle_deadline()
    room.save()
    broadcast.rooms_changed([room.pk])


def refresh(room_ids: Iterable[int]) -> None:
    """Have open pages shown these rooms again, because something that they display has changed."""
    with transaction.atomic():
        rooms = Room.objects.filter(pk__in=list(room_ids)).order_by("pk")
        rooms = rooms.select_for_update(no_key=True)
        if held := list(rooms.values_list("pk", flat=True)):
            Room.objects.filter(pk__in=held).update(version=F("version") + 1)
            broadcast.rooms_changed(held)
