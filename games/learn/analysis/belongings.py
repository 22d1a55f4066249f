from typing import Any

from games.learn.analysis.models import Study
from games.players.models import Player
from games.players.ownership import Belongings


class Studies(Belongings):
    moved = (Study.owner,)

    def export(self, player: Player) -> dict[str, Any]:
        fields = (
            "title",
            "variant",
            "free_capture",
            "jumps",
            "hidden",
            "created_at",
            "saved_at",
            "document",
        )
        return {"studies": list(player.studies.order_by("pk").values("public_id", *fields))}
