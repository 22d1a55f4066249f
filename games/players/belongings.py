from typing import Any

from django.db.models import F, Q

from games.players.models import Block, Notice, Player
from games.players.notices import worded
from games.players.ownership import Belongings


class BlocksAndNotices(Belongings):
    moved = (Notice.player,)
    by_hand = (Block.player, Block.target, Notice.about, Player.merged_into)
    worthless = {Notice: None}

    def merge(self, guest: Player, member: Player) -> None:
        super().merge(guest, member)
        Notice.objects.filter(about=guest).update(about=member)
        Player.objects.filter(merged_into=guest).update(merged_into=member)
        for block in Block.objects.filter(Q(player=guest) | Q(target=guest)):
            block.delete()
            player_id, target_id = (
                member.pk if each == guest.pk else each
                for each in (block.player_id, block.target_id)
            )
            if player_id == target_id:
                continue
            fields = {"kind": block.kind, "reason": block.reason, "created_at": block.created_at}
            stronger = fields if block.kind == Block.Kind.BLOCK else {}
            Block.objects.update_or_create(
                player_id=player_id, target_id=target_id, defaults=stronger, create_defaults=fields
            )

    def delete(self, player: Player) -> None:
        super().delete(player)
        Block.objects.filter(Q(player=player) | Q(target=player)).delete()

    def export(self, player: Player) -> dict[str, Any]:
        """Who has blocked them is left out: that is the other person's secret."""
        blocks = Block.objects.filter(player=player).order_by("pk")
        return {
            "blocks": list(blocks.values("kind", "reason", "created_at", name=F("target__name"))),
            "notices": [
                worded(notice)._asdict() | {"created_at": notice.created_at}
                for notice in player.notices.select_related("about").order_by("pk")
            ],
        }
