from typing import Any

from games.people.accounts.models import DeviceLink
from games.players.models import Player
from games.players.ownership import Belongings


class DeviceLinks(Belongings):
    dropped = (DeviceLink.player,)
    worthless = {DeviceLink: None}

    def export(self, player: Player) -> dict[str, Any]:
        return {"device_links": list(DeviceLink.objects.filter(player=player).values("expires_at"))}
