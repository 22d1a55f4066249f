"""Reports and sanctions, when their players are merged, deleted or asked for; and the group."""

from typing import Any

from django.apps import AppConfig
from django.apps.registry import Apps
from django.db.models import F
from django.db.models.signals import post_migrate
from django.dispatch import receiver

from games.players.models import Player
from games.players.signals import data_requested, player_deleted, players_merged
from rooms.moderation import sanctions
from rooms.moderation.group import keep_group


@receiver(post_migrate)
def keep_moderators(app_config: AppConfig, apps: Apps | None = None, **_: Any) -> None:
    if app_config.label != "moderation":
        return
    # A migration of one app alone may leave the group's tables unmade.
    if apps is None or {"auth", "moderation"} <= {each.label for each in apps.get_app_configs()}:
        keep_group()


@receiver(players_merged)
def move_record(guest: Player, member: Player, **_: Any) -> None:
    """The merge itself gives the member the later end of each kind of sanction."""
    guest.sanctions.update(player=member)
    guest.reports.update(accused=member)
    guest.reports_made.update(reporter=member)
    if guest.is_banned or member.is_banned:
        sanctions.end_games(guest)
        sanctions.end_games(member)


@receiver(player_deleted)
def forget_sanctions(player: Player, **_: Any) -> None:
    """Reports stay, or deleting a profile would be a way to destroy the evidence."""
    player.sanctions.all().delete()


@receiver(data_requested)
def list_record(player: Player, **_: Any) -> dict[str, Any]:
    """Reports about them are left out, since each would give its reporter away."""
    given, made = player.sanctions.order_by("pk"), player.reports_made.order_by("pk")
    return {
        "sanctions": list(given.values("kind", "reason", "created_at", "until", "undone_at")),
        "reports": list(made.values("reason", "details", "created_at", about=F("accused_name"))),
    }
