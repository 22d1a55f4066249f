from typing import Any

from django.apps import AppConfig
from django.apps.registry import Apps
from django.db.models.signals import post_migrate
from django.dispatch import receiver

from rooms.moderation.group import keep_group


@receiver(post_migrate)
def keep_moderators(app_config: AppConfig, apps: Apps | None = None, **_: Any) -> None:
    if app_config.label != "moderation":
        return
    # A migration of one app alone may leave the group's tables unmade.
    if apps is None or {"auth", "moderation"} <= {each.label for each in apps.get_app_configs()}:
        keep_group()
