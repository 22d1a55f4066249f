from typing import Any

from django.db.models import F

from games.players.models import Player
from games.players.ownership import Belongings
from rooms.chat.models import Message


class Messages(Belongings):
    moved = (Message.author,)

    def export(self, player: Player) -> dict[str, Any]:
        messages = player.messages.order_by("pk")
        return {
            "messages": list(messages.values("typed", "hidden", "created_at", code=F("room__code")))
        }
