"""Closing a room, by a moderator or for want of use. Its games are kept."""

from contextlib import suppress
from datetime import timedelta

from django.utils import timezone

from games import play
from games.lib.due import work_on_next
from games.lib.refusals import Conflict
from games.models import Reason, Status
from games.play.live import IDLE_LIMIT, SLOW_IDLE_LIMIT
from rooms.models import Room
from rooms.play import locks

LOOK_AGAIN_WITHIN = timedelta(days=6)
"""The watch page takes an expiry that is `IDLE_LIMIT` away for a sign of recent use."""


def close(room_id: int, closure: Room.Closure) -> Room:
    """Close a room for good, aborting a game that is not over."""
    with locks.holding(room_id) as room:
        locks.require_open(room)
        with suppress(Conflict):
            play.abort(room.game_id, Reason(closure.value))
        room.closure, room.rematch_offered_by = closure, None
        locks.save(room)
    return room


def expire_next_room() -> bool:
    return work_on_next(Room, "expires_at", _expire)


def _expire(room: Room) -> None:
    # Moves do not touch the room, so its game has the last word on whether it is idle.
    game = room.game
    last_used = game.turn_started_at
    if game.finished_at and game.reason != Reason.EXPIRED:
        last_used = game.finished_at
    if game.status == Status.PLAYING and game.deadline_at:
        due = max(game.deadline_at, timezone.now()) + timedelta(minutes=1)
    else:
        due = last_used + (SLOW_IDLE_LIMIT if game.is_slow else IDLE_LIMIT)
    if due > timezone.now():
        due = min(due, timezone.now() + LOOK_AGAIN_WITHIN)
        Room.objects.filter(pk=room.pk).update(expires_at=due)
    else:
        close(room.pk, Room.Closure.EXPIRED)
