"""Checking a password or a recovery code, and what django-axes needs to count the wrong ones."""

import math
from typing import Any

from axes.models import AccessAttempt
from django.conf import settings
from django.contrib import auth
from django.db.models import Max
from django.http import HttpRequest, HttpResponse
from django.utils import timezone

from games.lib.refusals import TooMany
from games.lib.responses import refusal_response
from games.people.accounts.usernames import find_user, folded
from games.players.limits import Limit, request_address
from games.players.models import User

PASSWORDS = Limit("too-many-logins", per_address="300 per 10 minutes")
"""Hashing is slow, and one address might try one password on every username."""

Credentials = dict[str, Any] | None
_LONGEST_KEY = 200


def authenticate(request: HttpRequest, username: str, **secret: str) -> User | None:
    """The user with this `password` or `recovery_code`; `TooMany` after too many wrong ones."""
    PASSWORDS.spend(request)
    known = find_user(username)
    credentials = {"username": known.username if known else username, **secret}
    user = auth.authenticate(request, **credentials)
    if getattr(request, "axes_locked_out", False):
        raise _lockout(request, credentials)
    return user


def forget(username: str) -> None:
    key = folded(username)
    AccessAttempt.objects.filter(username__in=[key, _recovery_key(key)]).delete()


def counted_address(request: HttpRequest) -> str:
    """In the form that an `inet` column takes."""
    address = request_address(request).partition("/")[0]
    return "0.0.0.0" if address == "unknown" else address


def counted_username(request: HttpRequest, credentials: Credentials) -> str:
    """Codes are counted apart, so that someone who has run out of guesses can still use theirs."""
    given = credentials or request.POST
    typed = folded(str(given.get("username") or "")[:_LONGEST_KEY])
    key = "".join(filter(str.isprintable, typed))[:_LONGEST_KEY]
    return _recovery_key(key) if "recovery_code" in given else key


def lockout_response(
    request: HttpRequest, response: HttpResponse, credentials: Credentials
) -> HttpResponse:
    """The account pages have already answered with their form. The admin's login has not."""
    if response.status_code == TooMany.status:
        return response
    return refusal_response(request, _lockout(request, credentials))


def _recovery_key(key: str) -> str:
    return f"{key} (recovery)"


def _lockout(request: HttpRequest, credentials: Credentials) -> TooMany:
    attempts = AccessAttempt.objects.filter(
        username=counted_username(request, credentials), ip_address=counted_address(request)
    )
    now = timezone.now()
    latest = attempts.aggregate(at=Max("attempt_time"))["at"] or now
    seconds = (latest + settings.AXES_COOLOFF_TIME - now).total_seconds()
    return TooMany("too-many-wrong-tries", max(1, math.ceil(seconds)))
