from typing import Any

from games.people.alerts import kinds
from games.people.alerts.models import Alert, Subscription
from games.people.alerts.signals import player_subscribed
from games.people.alerts.subscriptions import service_of, still_signed_in
from games.players.models import Player
from games.players.ownership import Belongings


class Alerts(Belongings):
    moved = (Subscription.player, Alert.player)
    worthless = {Subscription: None, Alert: None}

    def merge(self, guest: Player, member: Player) -> None:
        super().merge(guest, member)
        player_subscribed.send(Player, player_id=member.pk)

    def export(self, player: Player) -> dict[str, Any]:
        """An endpoint and its keys are left out: they are secrets, and a file is passed around."""
        return {
            "push_subscriptions": [
                {"service": service_of(each.endpoint), "created_at": each.created_at}
                for each in still_signed_in(player.pk)
            ],
            "alerts": [
                kinds.words(each) | {"link": each.link, "due_at": each.due_at}
                for each in player.alerts.select_related("game").order_by("pk")
            ],
        }
