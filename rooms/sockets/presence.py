"""Who is in each room, across web processes. It is written in batches, and only when it changes."""

from collections import Counter, defaultdict
from collections.abc import Collection
from datetime import timedelta

from django.db import transaction
from django.db.models import F
from django.db.models.functions import Now

from games.models import Seat
from rooms import broadcast
from rooms.models import Member, Presence, Room, WebProcess
from rooms.sockets.pulse import PROCESS_ID

DEAD_AFTER = timedelta(seconds=20)
"""Its players' clocks run again after this. A browser gives up a silent socket within 14 s."""


def record(sockets: dict[int, list[int | None]]) -> set[int]:
    """Store the player behind each socket that this process now holds in these rooms.

    Gives the rooms that must wait for another time, because something else holds them.
    """
    with transaction.atomic():
        rooms = _hold(sockets, skip_held=True)
        Presence.objects.filter(process_id=PROCESS_ID, room__in=rooms).delete()
        Presence.objects.bulk_create(
            Presence(
                process_id=PROCESS_ID,
                room=room,
                player_ids=list({player_id for player_id in players if player_id}),
                nameless=players.count(None),
            )
            for room in rooms
            if (players := sockets[room.pk])
        )
        _recount(rooms)
    skipped = sockets.keys() - {room.pk for room in rooms}
    return set(Room.objects.filter(pk__in=skipped).values_list("pk", flat=True))


def sweep_dead_processes() -> None:
    with transaction.atomic():
        dead = list(WebProcess.objects.filter(seen_at__lt=Now() - DEAD_AFTER))
        if not dead:
            return
        left = Presence.objects.filter(process__in=dead)
        rooms = _hold(list(left.values_list("room_id", flat=True)))
        WebProcess.objects.filter(pk__in=[process.pk for process in dead]).delete()
        _recount(rooms)


def _hold(room_ids: Collection[int], *, skip_held: bool = False) -> list[Room]:
    rooms = Room.objects.filter(pk__in=list(room_ids)).only("game_id", "spectators")
    return list(rooms.order_by("pk").select_for_update(no_key=True, skip_locked=skip_held))


def _recount(rooms: list[Room]) -> None:
    here: defaultdict[int, set[int]] = defaultdict(set)
    nameless: Counter[int] = Counter()
    for row in Presence.objects.filter(room__in=rooms):
        here[row.room_id].update(row.player_ids)
        nameless[row.room_id] += row.nameless
    seated: defaultdict[int, set[int]] = defaultdict(set)
    seats = Seat.objects.filter(game__in=[room.game_id for room in rooms])
    for game_id, player_id in seats.values_list("game_id", "player_id"):
        seated[game_id].add(player_id)

    came: list[int] = []
    went: list[int] = []
    changed = set()
    for member in Member.objects.filter(room__in=rooms):
        is_here = member.player_id in here[member.room_id]
        if is_here != (member.away_since is None):
            (came if is_here else went).append(member.pk)
            changed.add(member.room_id)
    Member.objects.filter(pk__in=came).update(away_since=None, has_come=True)
    Member.objects.filter(pk__in=went).update(away_since=Now())

    by_count: defaultdict[int, list[int]] = defaultdict(list)
    for room in rooms:
        count = len(here[room.pk] - seated[room.game_id]) + nameless[room.pk]
        if count != room.spectators or room.pk in changed:
            by_count[count].append(room.pk)
    for count, room_ids in by_count.items():
        Room.objects.filter(pk__in=room_ids).update(spectators=count, version=F("version") + 1)
        broadcast.rooms_changed(room_ids)
