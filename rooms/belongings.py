from collections.abc import Sequence
from typing import Any

from django.db.models import F, Q, QuerySet

from games.players.models import Player
from games.players.ownership import Belongings
from rooms import broadcast
from rooms.models import Member, Room


class Rooms(Belongings):
    by_hand = (Member.player, Room.host, Room.kept_for, Room.rematch_offered_by)
    # Whoever a room points at is one of its members, and is kept for that while it is open.
    worthless = {Member: ~Q(room__closure=""), Room: None}

    def to_lock(self, player_ids: Sequence[int]) -> QuerySet[Room]:
        joined = Member.objects.filter(player_id__in=player_ids).values("room_id")
        return Room.objects.filter(pk__in=joined, closure="")

    def merge(self, guest: Player, member: Player) -> None:
        rooms = Room.objects.filter(pk__in=guest.memberships.values("room_id"))
        rooms.filter(host=guest).update(host=member)
        rooms.filter(kept_for=guest).update(kept_for=member)
        rooms.filter(rematch_offered_by=guest).update(rematch_offered_by=member)
        for kept in member.memberships.filter(room__in=rooms).select_related("room"):
            _absorb(kept, guest.memberships.get(room=kept.room))
        guest.memberships.update(player=member)
        broadcast.waiting_changed(member.pk)

    def delete(self, player: Player) -> None:
        rooms = Room.objects.filter(pk__in=player.memberships.values("room_id"))
        rooms.filter(host=player).update(host=None)
        rooms.filter(rematch_offered_by=player).update(rematch_offered_by=None)
        player.memberships.all().delete()

    def export(self, player: Player) -> dict[str, Any]:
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
