from typing import Any

from django.dispatch import receiver

from games.players.models import Player
from games.players.signals import data_requested, player_deleted, players_merged


@receiver(players_merged)
def move_studies(guest: Player, member: Player, **_: Any) -> None:
    guest.studies.update(owner=member)


@receiver(player_deleted)
def delete_studies(player: Player, **_: Any) -> None:
    player.studies.only("pk").delete()


@receiver(data_requested)
def list_studies(player: Player, **_: Any) -> dict[str, Any]:
    fields = ("title", "variant", "free_capture", "hidden", "created_at", "saved_at", "document")
    return {"studies": list(player.studies.order_by("pk").values("public_id", *fields))}
