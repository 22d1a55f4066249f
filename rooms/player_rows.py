"""A player's rows in this app, when they are merged, deleted or asked for."""

from collections.abc import Sequence
from typing import Any

from django.db.models import F, Q
from django.dispatch import receiver

from games.accounts import history
from games.accounts.signals import players_locking
from games.players.models import Player
from games.players.signals import data_requested, player_deleted, players_merged
from rooms.models import Member, Room
from rooms.signals import rooms_locking

history.disregard(Member, ~Q(room__closure=""))
# Whoever a room points at is one of its members, and is kept for that while it is open.
history.disregard(Room)


@receiver(players_locking)
def lock_tickets_and_rooms(player_ids: Sequence[int], **_: Any) -> None:
    rooms_locking.send(Room, player_ids=player_ids)
    joined = Member.objects.filter(player_id__in=player_ids).values("room_id")
    rooms = Room.objects.filter(pk__in=joined, closure="").order_by("pk")
    list(rooms.select_for_update(no_key=True).values_list("pk"))


@receiver(players_merged)
def move_memberships(guest: Player, member: Player, **_: Any) -> None:
    rooms = Room.objects.filter(pk__in=guest.memberships.values("room_id"))
    rooms.filter(host=guest).update(host=member)
    rooms.filter(rematch_offered_by=guest).update(rematch_offered_by=member)
    for kept in member.memberships.filter(room__in=rooms).select_related("room"):
        _absorb(kept, guest.memberships.get(room=kept.room))
    guest.memberships.update(player=member)


@receiver(player_deleted)
def leave_rooms(player: Player, **_: Any) -> None:
    rooms = Room.objects.filter(pk__in=player.memberships.values("room_id"))
    rooms.filter(host=player).update(host=None)
    rooms.filter(rematch_offered_by=player).update(rematch_offered_by=None)
    player.memberships.all().delete()


@receiver(data_requested)
def list_rooms(player: Player, **_: Any) -> dict[str, Any]:
    rooms = player.memberships.order_by("room_id").values(
        "removed", code=F("room__code"), created_at=F("room__created_at"), host=F("room__host")
    )
    return {"rooms": [{**room, "host": room["host"] == player.pk} for room in rooms]}


def _absorb(kept: Member, other: Member) -> None:
    """Both were in one room. A removal holds, unless it would lock out its host or a player."""
    room = kept.room
    seats = room.game.seats.filter(player_id__in=[kept.player_id, other.player_id])
    belongs = room.host_id == kept.player_id or seats.exists()
    kept.removed = (kept.removed or other.removed) and not belongs
    if kept.away_since:
        kept.away_since = other.away_since and max(kept.away_since, other.away_since)
    kept.save(update_fields=["removed", "away_since"])
    other.delete()
