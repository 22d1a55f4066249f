from typing import Any

from django.contrib.auth.signals import user_logged_out
from django.db.models.signals import post_save
from django.dispatch import receiver
from django.http import HttpRequest

from games.lib import broadcast
from games.people.accounts import usernames  # noqa: F401 (it reserves names)
from games.people.accounts.models import Account
from games.players.models import Player, User
from games.players.names.lookalikes import skeleton
from games.players.sessions import end_old_login


@receiver(post_save, sender=User)
def index_username(instance: User, update_fields: frozenset[str] | None, **_: Any) -> None:
    """By signal, so that logins from `createsuperuser` and the admin have an account too."""
    if update_fields is None or "username" in update_fields:
        defaults = {"skeleton": skeleton(instance.username)}
        Account.objects.update_or_create(user=instance, defaults=defaults)


@receiver(user_logged_out)
def end_login(request: HttpRequest, user: User | None, **_: Any) -> None:
    end_old_login(request)
    if user and (member := Player.objects.filter(user=user).first()):
        broadcast.signed_out(member.pk)
