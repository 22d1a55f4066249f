from typing import Any

from django.contrib.auth.signals import user_logged_out
from django.db.models.signals import post_save
from django.dispatch import receiver

from games.people.accounts import (
    history,
    reserved,  # noqa: F401
)
from games.people.accounts.models import Account, DeviceLink
from games.players.lookalikes import skeleton
from games.players.models import Player, User
from games.players.signals import data_requested, player_deleted, player_signed_out, players_merged

history.disregard(DeviceLink)


@receiver(post_save, sender=User)
def index_username(instance: User, update_fields: frozenset[str] | None, **_: Any) -> None:
    """By signal, so that logins from `createsuperuser` and the admin have an account too."""
    if update_fields is None or "username" in update_fields:
        defaults = {"skeleton": skeleton(instance.username)}
        Account.objects.update_or_create(user=instance, defaults=defaults)


@receiver(user_logged_out)
def sign_sockets_out(user: User | None, **_: Any) -> None:
    if user and (member := Player.objects.filter(user=user).first()):
        player_signed_out.send(Player, player_id=member.pk)


@receiver(players_merged)
def end_guests_link(guest: Player, **_: Any) -> None:
    DeviceLink.objects.filter(player=guest).delete()


@receiver(player_deleted)
def end_link(player: Player, **_: Any) -> None:
    DeviceLink.objects.filter(player=player).delete()


@receiver(data_requested)
def list_link(player: Player, **_: Any) -> dict[str, Any]:
    return {"device_links": list(DeviceLink.objects.filter(player=player).values("expires_at"))}
