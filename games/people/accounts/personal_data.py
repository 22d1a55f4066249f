"""Handing a player what the site holds on them, and forgetting it."""

from typing import Any

from django.utils import timezone

from games.lib import broadcast
from games.people.accounts import throttle
from games.players import ownership
from games.players.models import Player
from games.players.names import FORMER_NAME
from games.players.signals import player_changed

_PROFILE = (
    *("name", "kind", "time_zone", "board_theme"),
    *("created_at", "seen_at", "muted_until", "banned_until"),
)
_UNSET = {"time_zone": "UTC", "board_theme": ""}
_LOGIN = ("username", "email", "date_joined", "last_login")


def export(player: Player) -> dict[str, Any]:
    user = player.user
    data: dict[str, Any] = {
        "exported_at": timezone.now(),
        "profile": {"id": player.public_id} | {name: getattr(player, name) for name in _PROFILE},
        "login": user and {name: getattr(user, name) for name in _LOGIN},
    }
    for app in ownership.belongings():
        data |= app.export(player)
    return data


def delete(player_id: int) -> None:
    """Leave only a nameless row, so that opponents keep their games."""
    with ownership.holding(player_id) as held:
        player = held.get(player_id)
        if player is None or player.kind == Player.Kind.FORMER:
            return
        row = Player.objects.filter(pk=player_id)
        row.update(banned_until=None, muted_until=None)
        player_changed.send(Player, player_id=player_id)
        for app in ownership.belongings():
            app.delete(player)
        row.update(kind=Player.Kind.FORMER, name=FORMER_NAME, user=None, **_UNSET)
        Player.objects.filter(merged_into=player).update(**_UNSET)
        # A login that is or was staff is the operator's to remove: the admin's log hangs on it.
        if player.user and not (player.user.is_staff or player.user.logentry_set.exists()):
            throttle.forget(player.user.username)
            player.user.delete()
        broadcast.signed_out(player_id)
