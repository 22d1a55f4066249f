"""Muting and blocking: one player's own choice, of which the other is never told."""

from django.db.models import Q

from rooms.chat.models import Block


def blocked_with(player_id: int) -> set[int]:
    """Everyone who has blocked this player, or whom they have blocked."""
    blocks = Block.objects.filter(Q(player=player_id) | Q(target=player_id), kind=Block.Kind.BLOCK)
    return {each for pair in blocks.values_list("player", "target") for each in pair} - {player_id}
