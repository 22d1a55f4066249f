from typing import Any

from django.dispatch import receiver

from games.players.models import Player
from games.players.signals import blocks_changing
from rooms.models import Presence
from rooms.play import locks


@receiver(blocks_changing)
def show_chat_again(player: Player, **_: Any) -> None:
    # A spectator need not be a member, so the rooms that they have a socket in count too.
    joined = player.memberships.filter(room__closure="").values_list("room_id", flat=True)
    watched = Presence.objects.filter(player_ids__contains=[player.pk])
    locks.refresh({*joined, *watched.values_list("room_id", flat=True)})
