"""A player's messages, when they are merged, deleted or asked for, or ignore someone."""

from typing import Any

from django.db.models import F
from django.dispatch import receiver

from games.players.models import Player
from games.players.signals import blocks_changing, data_requested, player_deleted, players_merged
from rooms import locks
from rooms.models import Presence


@receiver(blocks_changing)
def show_chat_again(player: Player, **_: Any) -> None:
    # A spectator need not be a member, so the rooms that they have a socket in count too.
    joined = player.memberships.filter(room__closure="").values_list("room_id", flat=True)
    watched = Presence.objects.filter(player_ids__contains=[player.pk])
    locks.refresh({*joined, *watched.values_list("room_id", flat=True)})


@receiver(players_merged)
def move_chat(guest: Player, member: Player, **_: Any) -> None:
    guest.messages.update(author=member)


@receiver(player_deleted)
def forget_chat(player: Player, **_: Any) -> None:
    player.messages.all().delete()


@receiver(data_requested)
def list_chat(player: Player, **_: Any) -> dict[str, Any]:
    messages = player.messages.order_by("pk")
    return {
        "messages": list(messages.values("typed", "hidden", "created_at", code=F("room__code")))
    }
