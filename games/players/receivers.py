"""A player's mutes and blocks, when they are merged, deleted or asked for; and their logout."""

from typing import Any

from django.contrib.auth.signals import user_logged_out
from django.db.models import F, Q
from django.dispatch import receiver
from django.http import HttpRequest

from games.players import sessions
from games.players.models import Block, Player
from games.players.signals import data_requested, player_deleted, players_merged


@receiver(players_merged)
def move_blocks(guest: Player, member: Player, **_: Any) -> None:
    for block in Block.objects.filter(Q(player=guest) | Q(target=guest)):
        block.delete()
        player_id, target_id = (
            member.pk if each == guest.pk else each for each in (block.player_id, block.target_id)
        )
        if player_id == target_id:
            continue
        fields = {"kind": block.kind, "reason": block.reason, "created_at": block.created_at}
        stronger = fields if block.kind == Block.Kind.BLOCK else {}
        Block.objects.update_or_create(
            player_id=player_id, target_id=target_id, defaults=stronger, create_defaults=fields
        )


@receiver(player_deleted)
def forget_blocks(player: Player, **_: Any) -> None:
    Block.objects.filter(Q(player=player) | Q(target=player)).delete()


@receiver(data_requested)
def list_blocks(player: Player, **_: Any) -> dict[str, Any]:
    """Who has blocked them is left out: that is the other person's secret."""
    blocks = Block.objects.filter(player=player).order_by("pk")
    return {"blocks": list(blocks.values("kind", "reason", "created_at", name=F("target__name")))}


@receiver(user_logged_out)
def end_old_login(request: HttpRequest, **_: Any) -> None:
    sessions.end_old_login(request)
