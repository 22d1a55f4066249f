"""Handing a player what the site holds on them, and forgetting it."""

from typing import Any, cast

from django.utils import timezone

from games.people.accounts import locking, throttle
from games.players.models import Notice, Player
from games.players.names import FORMER_NAME
from games.players.notices import worded
from games.players.signals import data_requested, player_changed, player_deleted, player_signed_out

_PROFILE = (
    *("name", "kind", "time_zone", "board_theme"),
    *("created_at", "seen_at", "muted_until", "banned_until"),
)
_UNSET = {"time_zone": "UTC", "board_theme": ""}
_LOGIN = ("username", "email", "date_joined", "last_login")


def export(player: Player) -> dict[str, Any]:
    """Each app adds its own keys, in a number of queries that does not grow with history."""
    user = player.user
    data: dict[str, Any] = {
        "exported_at": timezone.now(),
        "profile": {"id": player.public_id} | {name: getattr(player, name) for name in _PROFILE},
        "login": user and {name: getattr(user, name) for name in _LOGIN},
        "notices": [
            worded(notice)._asdict() | {"created_at": notice.created_at}
            for notice in player.notices.select_related("about").order_by("pk")
        ],
    }
    for _, answer in data_requested.send(Player, player=player):
        data |= cast(dict[str, Any] | None, answer) or {}
    return data


def delete(player_id: int) -> None:
    """Leave only a nameless row, so that opponents keep their games."""
    with locking.holding(player_id) as held:
        player = held.get(player_id)
        if player is None or player.kind == Player.Kind.FORMER:
            return
        row = Player.objects.filter(pk=player_id)
        row.update(banned_until=None, muted_until=None)
        player_changed.send(Player, player_id=player_id)
        player_deleted.send(Player, player=player)
        Notice.objects.filter(player=player).delete()
        row.update(kind=Player.Kind.FORMER, name=FORMER_NAME, user=None, **_UNSET)
        Player.objects.filter(merged_into=player).update(**_UNSET)
        # A login that is or was staff is the operator's to remove: the admin's log hangs on it.
        if player.user and not (player.user.is_staff or player.user.logentry_set.exists()):
            throttle.forget(player.user.username)
            player.user.delete()
        player_signed_out.send(Player, player_id=player_id)
