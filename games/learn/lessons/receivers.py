from typing import Any

from django.dispatch import receiver

from games.players.models import Player
from games.players.signals import data_requested, player_deleted, players_merged


@receiver(players_merged)
def merge_progress(guest: Player, member: Player, **_: Any) -> None:
    """Of a lesson that both began, the further place stays, with the earlier finish."""
    for row in guest.lessons.all():
        kept = member.lessons.get_or_create(lesson=row.lesson)[0]
        kept.steps = max(kept.steps, row.steps)
        kept.finished_at = min(filter(None, (kept.finished_at, row.finished_at)), default=None)
        kept.save()
    guest.lessons.all().delete()


@receiver(player_deleted)
def forget_progress(player: Player, **_: Any) -> None:
    player.lessons.all().delete()


@receiver(data_requested)
def export_progress(player: Player, **_: Any) -> dict[str, Any]:
    return {"lessons": list(player.lessons.order_by("pk").values("lesson", "steps", "finished_at"))}
