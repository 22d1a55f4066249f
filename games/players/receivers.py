from typing import Any

from django.contrib.auth.signals import user_logged_out
from django.dispatch import receiver
from django.http import HttpRequest

from games.players import sessions


@receiver(user_logged_out)
def end_old_login(request: HttpRequest, **_: Any) -> None:
    sessions.end_old_login(request)
