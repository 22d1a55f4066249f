from typing import Any

from games.learn.lessons.models import Progress
from games.players.models import Player
from games.players.ownership import Belongings


class Lessons(Belongings):
    dropped = (Progress.player,)

    def merge(self, guest: Player, member: Player) -> None:
        """Of a lesson that both began, the further place stays, with the earlier finish."""
        for row in guest.lessons.all():
            kept = member.lessons.get_or_create(lesson=row.lesson)[0]
            kept.steps = max(kept.steps, row.steps)
            kept.finished_at = min(filter(None, (kept.finished_at, row.finished_at)), default=None)
            kept.save()
        super().merge(guest, member)

    def export(self, player: Player) -> dict[str, Any]:
        return {
            "lessons": list(player.lessons.order_by("pk").values("lesson", "steps", "finished_at"))
        }
