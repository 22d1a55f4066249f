"""Muting and blocking: one player's own choice, of which the other is never told."""

from collections.abc import Iterable

from django.db import transaction
from django.db.models import Q, QuerySet, Subquery

from games.lib.prepared import Blank, prepared
from games.lib.refusals import Invalid
from games.players.models import Block, Player
from games.players.signals import blocks_changing


def blocked_with(player_id: int) -> set[int]:
    """Everyone who has blocked this player, or whom they have blocked.

    A block by or of a member holds for their bots too.
    """
    return {each for row in _blocks_around(player_id) for each in row if each} - {player_id}


def either_blocks(one_id: int, other_id: int) -> bool:
    """Whether one of two players has blocked the other. A mute does not count."""
    return other_id in blocked_with(one_id)


def blocks_by(player: Player) -> QuerySet[Block]:
    return Block.objects.filter(player=player).select_related("target").order_by("-pk")


def add(player: Player, target: Player, kind: Block.Kind, reason: str = "") -> None:
    """A block includes a mute, so muting someone who is blocked changes nothing."""
    with transaction.atomic():
        blocked = target if kind == Block.Kind.BLOCK else None
        blocks_changing.send(Block, player=player, blocked=blocked)
        fields = {"kind": kind, "reason": reason}
        block, made = Block.objects.get_or_create(player=player, target=target, defaults=fields)
        if not made and kind == Block.Kind.BLOCK:
            Block.objects.filter(pk=block.pk).update(kind=kind, reason=reason or block.reason)


def undo(player: Player, public_id: str) -> None:
    block = next((each for each in blocks_by(player) if each.target.public_id == public_id), None)
    if block is None:
        raise Invalid("block-not-found")
    with transaction.atomic():
        blocks_changing.send(Block, player=player)
        block.delete()


@prepared
def _blocks_around(player_id: Blank) -> Iterable[tuple[int, int | None]]:
    """The other party of each, beside each of that party's bots."""
    owner = Subquery(Player.objects.filter(pk=player_id).values("owner"))
    blocks = Block.objects.filter(kind=Block.Kind.BLOCK)
    made = blocks.filter(Q(player=player_id) | Q(player=owner))
    met = blocks.filter(Q(target=player_id) | Q(target=owner))
    return made.values_list("target", "target__bots").union(
        met.values_list("player", "player__bots"), all=True
    )
