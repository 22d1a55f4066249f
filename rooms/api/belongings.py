from typing import Any

from games.players.models import Player
from games.players.ownership import Belongings
from rooms.api.models import Line


class Lines(Belongings):
    dropped = (Line.bot,)

    def export(self, player: Player) -> dict[str, Any]:
        return {"open_bot_streams": Line.objects.filter(bot__owner=player).count()}
