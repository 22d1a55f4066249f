"""A ticket is worth a few seconds, so it is dropped, not moved, when its player is no more."""

from collections.abc import Sequence
from typing import Any

from django.dispatch import receiver

from games.players.models import Player
from games.players.signals import data_requested, player_deleted, players_merged
from rooms.lobby.quick import queue
from rooms.lobby.quick.models import Ticket
from rooms.signals import rooms_locking


@receiver(rooms_locking)
def lock_tickets(player_ids: Sequence[int], **_: Any) -> None:
    # A pairing under way ends first, so that the room it opens is among those locked next.
    list(Ticket.objects.filter(player_id__in=player_ids).order_by("pk").select_for_update())


@receiver(players_merged)
def drop_guests_ticket(guest: Player, **_: Any) -> None:
    queue.cancel(guest)


@receiver(player_deleted)
def drop_ticket(player: Player, **_: Any) -> None:
    queue.cancel(player)


@receiver(data_requested)
def export_ticket(player: Player, **_: Any) -> dict[str, Any]:
    tickets = Ticket.objects.filter(player=player)
    return {
        "quick_match": [
            {"pool": ticket.pool, "joined_at": ticket.joined_at.isoformat()} for ticket in tickets
        ]
    }
