from collections.abc import Sequence
from typing import Any

from django.db.models import QuerySet

from games.players.models import Player
from games.players.ownership import Belongings
from rooms.lobby.quick.models import Ticket


class Tickets(Belongings):
    """A ticket is worth a few seconds, so it is not moved."""

    dropped = (Ticket.player,)

    def to_lock(self, player_ids: Sequence[int]) -> QuerySet[Ticket]:
        # A pairing under way ends first, so that the room it opens is among those locked next.
        return Ticket.objects.filter(player_id__in=player_ids)

    def export(self, player: Player) -> dict[str, Any]:
        tickets = Ticket.objects.filter(player=player)
        return {
            "quick_match": [
                {"pool": ticket.pool, "joined_at": ticket.joined_at.isoformat()}
                for ticket in tickets
            ]
        }
