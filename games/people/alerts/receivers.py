"""A player's subscriptions and alerts, when they are merged, deleted or asked for."""

from typing import Any

from django.dispatch import receiver

from games.people.accounts import history
from games.people.alerts import kinds
from games.people.alerts.models import Alert, Subscription
from games.people.alerts.signals import player_subscribed
from games.people.alerts.subscriptions import service_of, still_signed_in
from games.players.models import Player
from games.players.signals import data_requested, player_deleted, players_merged

history.disregard(Alert)
history.disregard(Subscription)


@receiver(players_merged)
def move_alerts(guest: Player, member: Player, **_: Any) -> None:
    guest.subscriptions.update(player=member)
    guest.alerts.update(player=member)
    player_subscribed.send(Player, player_id=member.pk)


@receiver(player_deleted)
def forget_alerts(player: Player, **_: Any) -> None:
    player.subscriptions.all().delete()
    player.alerts.all().delete()


@receiver(data_requested)
def list_alerts(player: Player, **_: Any) -> dict[str, Any]:
    """An endpoint and its keys are left out: a file gets passed around, and they are secrets."""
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
